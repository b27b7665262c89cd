/* --debug-names: makes one .debug_names, the name index of DWARF 5, for the whole program. */
#pragma once

#include "debug/compact/copies.h"

/* The ids of two synthetic sections. They are zero if no index is wanted, or if it follows compaction. */
struct name_index_sections {
    uint32_t index;
    uint32_t strings; /* What the index adds to .debug_str. */
};

struct name_index_sections create_name_index_sections(struct program *program);

/* Gives them their contents. Call this once strings are merged, and before sections are arranged. */
void plan_name_index(struct name_index_sections sections, const struct layout *layout,
                     struct program *program);

/* Takes the place of both, after --compact-debug-info. `compaction` is NULL if that could not be done. */
void append_name_index(struct layout *layout, const struct compaction *compaction);

/* An index holds final offsets, so a relocatable output gets none. */
static inline bool wants_name_index(const struct options *options)
{
    return options->debug.name_index && options->strip == STRIP_NOTHING
           && options->kind != OUTPUT_RELOCATABLE;
}
