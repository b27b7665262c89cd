/* Brings .gdb_index up to date. What the index says of the unchanged objects is read from the old index. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the relinked sections have their places. */
void patch_gdb_index(struct round *round);
