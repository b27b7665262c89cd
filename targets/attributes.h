/* The format of build attributes, which several psABIs share. Only one vendor's attributes about a whole file
 * are read and written. */
#pragma once

#include "targets/target.h"

struct attribute {
    uint64_t tag;
    uint64_t number;
    const char *text; /* NULL unless the tag has one. */
};

typedef VECTOR(struct attribute) attribute_vector;

enum attribute_value {
    VALUE_NUMBER = 1 << 0,
    VALUE_TEXT = 1 << 1, /* It follows the number, if there are both. */
};

struct attribute_syntax {
    const char *vendor;
    bool big_endian;
    unsigned (*values_of)(uint64_t tag); /* A set of enum attribute_value. */
};

/* The usual rule: an odd tag has a text, and an even one a number. */
unsigned values_by_parity(uint64_t tag);

/* The bytes of the object's attributes; none if it has no such section. */
struct section_contents attributes_of(const struct object_description *object);

/* Replaces the contents of `attributes`. False if the section is damaged. */
bool read_attributes(attribute_vector *attributes, const struct attribute_syntax *syntax,
                     struct section_contents section);

/* Leaves out those with neither a text nor a number other than zero. If none remain, the result is empty. */
struct section_contents write_attributes(const struct attribute *attributes, size_t count,
                                         const struct attribute_syntax *syntax);
