/* The reports that an update writes, as a full link would have. */
#pragma once

#include "relink/incremental/update/round.h"

/* Call it once the state lists the files of this link. */
void write_dependency_file(struct update *update);
