/* Adds the output sections that the old output lacks. Each is added, empty, to the update's picture of the
 * old output, and the next round fills it like any other. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the loader's tables have sizes, and before anything is placed. */
void add_new_outputs(struct round *round);
