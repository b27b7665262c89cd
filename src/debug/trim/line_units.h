/* Rewrites an object's units so that each says only which code it covers and where its line table is. */
#pragma once

#include "debug/dwarf/ranges.h"
#include "debug/dwarf/reader.h"

struct new_contents {
    VECTOR(uint8_t) bytes;
    VECTOR(struct elf_relocation) relocations;
};

/* Each thread has one, and reuses it for one object after another. It starts zeroed. */
struct unit_rewriter {
    struct new_contents *contents; /* Parallel to the file's `sections`. */
    struct string_map new_offsets; /* From the address of an old unit in memory to its new offset. */
    struct string_map labels; /* By section index and offset: a local symbol. Empty unless code may shrink. */
    bool needs_strings;
    range_vector ranges;
    struct dwarf_reader reader;
};

/* Replaces the contents of the sections that hold units, abbreviations and ranges. Sets `is_needed` for those
 * and for any other section that they still refer to; it is indexed from the object's first section id.
 * Changes nothing if the debug information is damaged. */
void rewrite_units(struct unit_rewriter *rewriter, struct program *program,
                   const struct linked_object *object, bool *is_needed);
