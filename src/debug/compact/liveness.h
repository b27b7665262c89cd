/* Finds the nodes that stay: those of live code and data, and all that they lead to. */
#pragma once

#include "debug/compact/model.h"

/* Sets `is_live`, and leaves only live aggregates in the objects' lists. */
void find_live_nodes(struct compaction *compaction);
