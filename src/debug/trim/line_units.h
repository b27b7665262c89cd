/* Rewrites an object's units so that each says only which code it covers and where its line table is. */
#pragma once

#include "debug/dwarf/ranges.h"
#include "debug/dwarf/reader.h"

struct new_contents {
    VECTOR(uint8_t) bytes;
    VECTOR(struct elf_relocation) relocations;
};

/* One thread's. Starts zeroed, and serves for one object after another. */
struct unit_rewriter {
    struct new_contents *contents; /* By place among the file's sections. */
    struct string_map new_offsets; /* From where a unit started, as an address in memory. */
    bool needs_strings;
    range_vector ranges;
    struct dwarf_reader reader;
};

/* Gives new contents to the sections of units, abbreviations and ranges, and sets `is_needed` for those
 * and for any others that still serve; it is by section id, from the object's first. Changes nothing if
 * the reader's file has damage. */
void rewrite_units(struct unit_rewriter *rewriter, struct program *program,
                   const struct linked_object *object, bool *is_needed);
