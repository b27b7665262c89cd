/* The stand-in is a made-up object that represents all the unchanged objects. For each section of the output
 * it has an empty section at address zero with the same index, so the value of a symbol is simply its
 * address. Its property note and attributes are those of the old output. */
#pragma once

#include "relink/incremental/update/round.h"

/* Before resolution: gives it a symbol for each involved name that an unchanged object mentions, and the
 * COMDAT groups that those objects keep. */
void fill_stand_in(struct round *round);

/* The stand-in comes first on the command line, unlike the objects that it represents. After resolution,
 * these two correct for that. */
void restore_strong_references(struct round *round);
void hand_over_undefined_names(struct round *round);
