/* --gdb-index: makes .gdb_index, in version 7 of the format that gdb's manual describes. */
#pragma once

#include "layout/layout.h"

/* Appends .gdb_index, if it is wanted. Call this once sections are arranged. */
void plan_gdb_index(struct layout *layout);

/* An index holds final offsets and addresses, so a relocatable output gets none. */
static inline bool wants_gdb_index(const struct options *options)
{
    return options->debug.gdb_index && options->strip == STRIP_NOTHING && options->kind != OUTPUT_RELOCATABLE;
}
