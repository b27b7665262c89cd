/* A class's layout, reduced to what all compilers and DWARF versions agree on. */
#pragma once

#include "debug/dwarf/scopes.h"

enum member_kind {
    MEMBER_UNKNOWN, /* Its type is described elsewhere, so it is taken to match any other. */
    MEMBER_INTEGER,
    MEMBER_FLOAT,
    MEMBER_POINTER,
    MEMBER_OBJECT, /* Of a class, which is checked under its own name. */
    MEMBER_BASE,
    MEMBER_VIRTUAL_BASE,
};

struct class_member {
    /* "" if it has none. Names of bases are not compared, as compilers spell them differently. */
    const char *name;
    uint64_t bit_offset;
    uint32_t bit_size; /* The size of one element if it is a number, and otherwise zero. */
    uint32_t count;    /* The number of elements, which is 1 unless it is an array. */
    uint8_t kind;      /* enum member_kind */
    /* A member whose class is unnamed is followed by that class's members, one level deeper. */
    uint8_t depth;
};

struct class_layout {
    uint64_t size;
    VECTOR(struct class_member) members;
};

/* Replaces the layout's contents. */
void read_class_layout(const struct unit *unit, const struct die *die, struct class_layout *layout);

uint64_t hash_class_layout(const struct class_layout *layout);

/* The kind, size and count of a member with the DIE's type. */
struct class_member shape_of_type(const struct unit *unit, const struct die *die);

struct layout_difference {
    const char *summary;    /* "member 'x' is the first that differs" */
    const char *details[2]; /* "8 bytes; 'x' is a 4-byte integer at offset 0" */
};

/* Returns false if the layouts agree. */
bool find_layout_difference(const struct class_layout *left, const struct class_layout *right,
                            struct layout_difference *difference);
