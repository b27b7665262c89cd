/* What each object contributes to the index: its units, their code and the names that they define. */
#pragma once

#include "base/intern.h"
#include "layout/layout.h"

/* The top byte of a word in the index, and the byte before a name in .debug_gnu_pubnames. */
enum name_flags {
    NAMES_TYPE = 1 << 4,
    NAMES_VARIABLE = 2 << 4,
    NAMES_FUNCTION = 3 << 4,
    NAME_KINDS = 7 << 4,
    NAME_IS_STATIC = 1 << 7,
};

struct indexed_unit {
    uint32_t section; /* An id. */
    uint32_t number;  /* In the index; set later. */
    uint64_t offset;
    uint64_t size;
    bool is_type;
    uint64_t signature;
    uint64_t type_offset;
};

struct indexed_range {
    uint32_t section; /* An id. */
    uint32_t unit;    /* A place among the object's. */
    uint64_t offset;
    uint64_t size;
};

struct indexed_name {
    struct intern_key text;
    uint32_t id; /* Of the text, in the table. */
    uint32_t unit;
    uint32_t entry; /* The offset of a definition that other objects may complete; otherwise zero. */
    uint8_t flags;
    bool needs_one_unit; /* As with a type, the first unit that has it will do. Others may be left out. */
};

/* After gcc's link-time optimization, code and data are described by entries that take their names from
 * entries in other objects. */
struct borrowed_name {
    uint32_t unit;
    uint32_t section; /* The id of the lender's. */
    uint32_t entry;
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
    struct object_index *objects; /* By rank. */
    struct intern_table *texts;
};

/* Warns of damage. */
void gather_index(struct index_contents *contents, const struct layout *layout);
