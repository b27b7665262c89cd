/* Tail merging (-O2): a string that is the end of another, as "ring" is of "string", is not stored but points
 * into the longer one. When strings are sorted by their reversed text, each comes just before those that end
 * with it. */
#pragma once

#include "layout/merge/merge.h"

/* Returns, by string id, the id of the longer string that it is the end of, or zero. */
uint32_t *find_tail_merges(const struct layout *layout, const string_owner *owners);
