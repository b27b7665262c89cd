/* An abbreviation gives the tag of an entry and the forms of its attributes. It is compiled so that
 * passing over an entry, or finding one attribute, looks only at the values whose size varies. */
#pragma once

#include "debug/dwarf/file.h"
#include "debug/dwarf/forms.h"

/* The attributes that the linker reads. */
enum attribute {
    AT_ABSTRACT_ORIGIN,
    AT_ADDR_BASE,
    AT_ARTIFICIAL,
    AT_BIT_OFFSET,
    AT_BIT_SIZE,
    AT_BYTE_SIZE,
    AT_COMP_DIR,
    AT_CONST_VALUE,
    AT_COUNT,
    AT_DATA_BIT_OFFSET,
    AT_DECLARATION,
    AT_DECL_FILE,
    AT_DECL_LINE,
    AT_DWO_ID,
    AT_DWO_NAME,
    AT_ENCODING,
    AT_ENUM_CLASS,
    AT_EXTERNAL,
    AT_HIGH_PC,
    AT_INLINE,
    AT_LANGUAGE,
    AT_LINKAGE_NAME,
    AT_LOCATION,
    AT_LOW_PC,
    AT_MEMBER_LOCATION,
    AT_NAME,
    AT_PRODUCER,
    AT_RANGES,
    AT_RNGLISTS_BASE,
    AT_SIBLING,
    AT_SIGNATURE,
    AT_SPECIFICATION,
    AT_STMT_LIST,
    AT_STR_OFFSETS_BASE,
    AT_TYPE,
    AT_UPPER_BOUND,
    AT_VIRTUALITY,
    AT_OTHER,
};

#define ATTRIBUTE_BIT(attribute) (1ULL << (attribute))

enum {
    MAX_ATTRIBUTES = 255
};

struct attribute_form {
    uint16_t form;
    uint16_t distance;      /* From the end of the last value before it whose size varies. */
    uint8_t varying_before; /* How many of those there are. */
    int64_t constant;       /* For DW_FORM_implicit_const. */
};

struct abbreviation {
    uint64_t attributes;    /* A bit for each that it has. */
    uint32_t first_form;    /* In the table's `forms`: those that vary in size, and then the others. */
    uint16_t tag;           /* Zero if the code is not defined. */
    uint16_t last_distance; /* To the entry's end. */
    uint8_t varying_count;
    bool has_children;
    uint8_t places[AT_OTHER]; /* By attribute, from `first_form`. */
};

struct abbreviation_table {
    VECTOR(struct abbreviation) by_code;
    VECTOR(struct attribute_form) forms;
    const uint8_t *source; /* With `format`, what it was compiled from. */
    struct dwarf_format format;
};

/* Replaces the table's contents. False if there is damage. */
bool read_abbreviations(struct abbreviation_table *table, struct dwarf_file *file,
                        struct dwarf_pointer pointer, struct dwarf_format format);
