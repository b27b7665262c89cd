/* --debug-names: makes one .debug_names, the name index of DWARF 5, for the whole program. */
#pragma once

#include "layout/layout.h"

/* The ids of two synthetic sections. They are zero if no index is wanted. */
struct name_index_sections {
    uint32_t index;
    uint32_t strings; /* What the index adds to .debug_str. */
};

struct name_index_sections create_name_index_sections(struct program *program);

/* Gives them their contents. Call this once strings are merged, and before sections are arranged. */
void plan_name_index(struct name_index_sections sections, const struct layout *layout,
                     struct program *program);

/* An index holds final offsets, so a relocatable output gets none. */
static inline bool wants_name_index(const struct options *options)
{
    return options->debug.name_index && options->strip == STRIP_NOTHING
           && options->kind != OUTPUT_RELOCATABLE;
}
