/* Collects what each object contributes to .debug_names: its units, and an entry for each name of each DIE
 * that a debugger may look up. The DIEs are read even if the object has an index of its own, so that objects
 * from all compilers are treated alike. */
#pragma once

#include "base/intern.h"
#include "debug/compact/copies.h"

/* In the order of the index's three lists of units. */
enum unit_class {
    COMPILE_UNIT,
    LOCAL_TYPE_UNIT,
    FOREIGN_TYPE_UNIT, /* It is in a .dwo file. */
    UNIT_CLASS_COUNT,
};

struct listed_unit {
    enum unit_class class;
    uint32_t number;   /* Set later. Compilation units are numbered apart from type units. */
    uint32_t section;  /* The input section's id. */
    uint32_t skeleton; /* For a foreign type unit, the index of its skeleton in the object's `units`. */
    uint64_t offset;   /* For a foreign type unit, its signature. */
    bool is_borrowed;  /* It is another object's, and holds a compacted DIE of this one. */
};

/* One occurrence of a name's text. */
struct name_string {
    struct intern_key text;
    uint32_t id;      /* Set later: the same for equal texts. */
    uint32_t piece;   /* Its id among the merged strings, or zero. */
    uint32_t section; /* The id of the .debug_str that holds it, or zero if none does. */
    uint32_t offset;
};

struct name_entry {
    uint32_t
        string; /* The id of a merged string if `is_piece`, or else an index into the object's `strings`. */
    uint32_t unit; /* An index into the object's `units`. */
    uint32_t die;  /* Its offset in the unit. */
    uint16_t tag;
    bool is_piece;
};

struct object_names {
    VECTOR(struct listed_unit) units;
    /* A merged string is here only if no earlier object on the same thread has listed it. */
    struct name_string *strings;
    size_t string_count;
    struct name_entry *entries;
    size_t entry_count;
    bool has_debug_types;
};

/* Returns them by rank. A unit that cannot be indexed in full is left out, and debuggers then read it
 * themselves. `string_output` is the output section that is to hold the names' texts. */
struct object_names *collect_names(const struct layout *layout, const struct output_section *string_output,
                                   const struct compaction *compaction);
