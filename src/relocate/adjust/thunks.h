/* Gives thunks to the branches that need them. loop.c explains the whole. */
#pragma once

#include "relocate/adjust/thunk_search.h"

/* True if any was added. A branch for which there is no room is reported when it is applied. */
bool add_thunks(const struct placement *placement, struct thunk_history *history);

/* For an update, which has one island for each output section, by the index of its header. */
void add_thunks_to(struct island *islands, const struct placement *placement);
