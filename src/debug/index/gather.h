/* Gathers what each object contributes to the gdb index: its units, their address ranges and their names. */
#pragma once

#include "debug/compact/copies.h"
#include "debug/index/format.h"
#include "debug/index/texts.h"

struct indexed_unit {
    uint32_t section; /* The input section's id. */
    uint32_t number;  /* Its number in the index, which is set later. */
    uint64_t offset;
    uint64_t size;
    bool is_type;
    uint64_t signature;
    uint64_t type_offset;
};

struct indexed_range {
    uint32_t section; /* The input section's id. */
    uint32_t unit;    /* An index into the object's `units`. */
    uint64_t offset;
    uint64_t size;
};

struct indexed_name {
    const struct index_text *text;
    uint32_t id; /* The text's id in `texts`. */
    uint32_t unit;
    /* For a definition whose name other objects may borrow, its DIE's offset. Otherwise zero. */
    uint32_t die;
    uint8_t flags;
    bool needs_one_unit; /* gdb needs only the first unit that has this name, as with a type. */
};

/* After gcc's link-time optimization, the DIEs of code and data have no names. They refer to DIEs in other
 * objects that do. */
struct borrowed_name {
    uint32_t unit;
    uint32_t section; /* The id of the section that holds the DIE with the name. */
    uint32_t die;
};

struct object_index {
    VECTOR(struct indexed_unit) units;
    VECTOR(struct indexed_range) ranges;
    VECTOR(struct borrowed_name) borrowed;
    struct indexed_name *names;
    size_t name_count;
    bool is_damaged;
};

struct index_contents {
    const struct compaction *compaction; /* NULL if the DIEs go to the output as they are. */
    struct object_index *objects;        /* By rank. */
    struct text_set texts;
    bool lists_two_units; /* Where gdb needs one. Updates rely on that: see update/gdb_names.c. */
    bool borrows_from_other_objects;
};

/* Warns about each object whose debug information is damaged. */
void gather_index(struct index_contents *contents, const struct layout *layout, bool is_for_updates);
