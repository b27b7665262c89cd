/* The steps of a link that read DWARF. Each does nothing unless an option asks for it. */
#pragma once

#include "layout/layout.h"

/* Before sections are assigned: drops or rewrites debug sections, for the partial kinds of stripping. */
void trim_debug_information(struct program *program);

/* It covers dead code too: a definition that is not linked may still have been inlined. */
void check_one_definition_rule(const struct program *program);

/* Once sections are arranged: appends .gdb_index. */
void plan_gdb_index(struct layout *layout);

/* An index holds final offsets and addresses, so a relocatable output gets none. */
static inline bool wants_gdb_index(const struct options *options)
{
    return options->debug.gdb_index && options->strip == STRIP_NOTHING && options->kind != OUTPUT_RELOCATABLE;
}
