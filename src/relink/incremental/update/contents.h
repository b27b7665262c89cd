/* Writes the relinked sections and the synthetic sections into their places, and fills the gaps. */
#pragma once

#include "relink/incremental/update/round.h"

void patch_contents(struct round *round);
