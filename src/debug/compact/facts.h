/* Reads the attributes of one DIE, checks that they can be copied, and sums them up. */
#pragma once

#include "debug/compact/fields.h"

enum reference_kind {
    REFERS_ANYWHERE,
    REFERS_TO_ORIGIN,  /* DW_AT_specification or DW_AT_abstract_origin. */
    REFERS_IN_OBJECT,  /* An expression's operand that is an offset in .debug_info. */
    REFERS_IN_UNIT,    /* One that is an offset in the unit. */
    REFERS_TO_OPERAND, /* A base type that an expression computes with. */
};

struct reference_record {
    uint32_t target; /* An offset in the object's part of the plain .debug_info. */
    uint32_t source; /* The index of a node. */
    enum reference_kind kind;
};

struct facts {
    struct digest shape; /* Of the attributes, apart from these: */
    struct digest place; /* Its file, line and column, and whether it was inlined. */
    struct digest value; /* Its constant value, or blank. This also goes into `place`. */
    const char *name;
    bool is_declaration;
    bool is_virtual;
    bool is_artificial;
    bool is_pinned;   /* Some attribute has a meaning only in this unit. */
    bool has_address; /* It describes code, or a variable with static storage. */
    enum fate fate;   /* If so, the best fate of its parts. */
};

struct fact_finder {
    struct source_unit *unit;
    VECTOR(struct reference_record) references;
    /* How many more bytes of lists may be read. DIEs that share a list each get a copy of it. */
    int64_t list_budget;
    bool is_refused; /* Something is malformed, or cannot be copied. */
};

/* Adds the DIE's references to the finder's, without their `source`. */
void find_facts(struct fact_finder *finder, const struct field_list *list, struct cursor *cursor,
                struct facts *facts);

enum {
    /* For DW_OP_entry_value within DW_OP_entry_value. */
    MAX_EXPRESSION_DEPTH = 4,
    /* With no more than these in a unit, their abbreviations have codes of one byte. */
    MAX_OPERAND_TYPES = 126,
};
