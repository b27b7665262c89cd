/* Finds which nodes are equal, in all that they say and all that they lead to. */
#pragma once

#include "debug/compact/model.h"

/* Sets each node's `owner`, and each owner's `copies`. */
void find_compaction_owners(struct compaction *compaction);
