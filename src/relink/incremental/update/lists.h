/* Lays out the lists (see record/lists.h) as a full link would. */
#pragma once

#include "relink/incremental/update/round.h"

/* Adds what the relinked objects had in lists to `places`. */
void add_old_entries(const struct round *round, place_vector *places);

/* Gives addresses to the relinked sections in lists. It may find more objects to relink. */
void place_lists(struct round *round);

/* Writes the padding and the entries that slide, and records the lists. */
void patch_lists(struct round *round);
