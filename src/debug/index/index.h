/* --gdb-index: makes .gdb_index, in version 7 of the format that gdb's manual describes. */
#pragma once

#include "debug/index/gather.h"

/* Appends .gdb_index, if it is wanted. Call this once sections are arranged, or else after compaction.
 * Returns whether each object's part of it depends on that object alone. */
bool plan_gdb_index(struct layout *layout, const struct compaction *compaction, bool is_for_updates);

/* Returns the end of what it wrote. */
uint8_t *write_unit_entry(const struct layout *layout, const struct indexed_unit *unit, uint8_t *to);

/* The object's units must have their numbers. */
void write_range_entries(const struct layout *layout, const struct object_index *object, uint8_t *to);

/* An index holds final offsets and addresses, so a relocatable output gets none. */
static inline bool wants_gdb_index(const struct options *options)
{
    return options->debug.gdb_index && options->strip == STRIP_NOTHING && options->kind != OUTPUT_RELOCATABLE;
}
