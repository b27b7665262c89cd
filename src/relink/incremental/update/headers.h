/* Patches the ELF header, the program and section headers, and the build id. */
#pragma once

#include "relink/incremental/update/round.h"

/* It is the last step, because the build id depends on all other patches. */
void patch_headers(struct round *round);
