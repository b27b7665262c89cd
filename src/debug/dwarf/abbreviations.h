/* An abbreviation gives the tag of a DIE and the forms of its attributes. We compile it so that skipping a
 * DIE, or finding one attribute, decodes only the values whose size varies. For example:
 *
 *     DW_AT_decl_line  data2    distance 0, after 0 varying values
 *     DW_AT_name       string   distance 2, after 0 varying values
 *     DW_AT_byte_size  data1    distance 0, after 1 varying value
 *     DW_AT_type       ref4     distance 1, after 1 varying value
 *
 * To find DW_AT_type, skip 2 bytes, the string, and 1 more byte. The DIE ends 5 bytes after the string. */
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
    AT_ENTRY_PC,
    AT_ENUM_CLASS,
    AT_EXTERNAL,
    AT_HIGH_PC,
    AT_INLINE,
    AT_LANGUAGE,
    AT_LINKAGE_NAME,
    AT_LOCATION,
    AT_LOCLISTS_BASE,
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
    uint16_t distance;      /* Bytes from the end of the last varying value before this one. */
    uint8_t varying_before; /* How many values of varying size come before this one. */
    int64_t constant;       /* For DW_FORM_implicit_const. */
};

struct abbreviation {
    uint64_t attributes;    /* The ATTRIBUTE_BIT of each attribute that it has. */
    uint32_t first_form;    /* Index in the table's `forms`. Those of varying size come first. */
    uint16_t tag;           /* Zero if the code is not defined. */
    uint16_t last_distance; /* Bytes from the last varying value to the DIE's end. */
    /* If DW_AT_sibling has four bytes and no varying value follows it, as with gcc: the bytes from its start
     * to the DIE's end. Otherwise zero. */
    uint16_t sibling_from_end;
    /* If DW_AT_name is a DW_FORM_strp that no varying value precedes: its distance plus one. Otherwise zero.
     */
    uint8_t name_place;
    uint8_t varying_count;
    bool has_children;
    uint8_t places[AT_OTHER]; /* By attribute: the index of its form, counted from `first_form`. */
};

struct abbreviation_table {
    VECTOR(struct abbreviation) by_code;
    VECTOR(struct attribute_form) forms;
    const uint8_t *source; /* Where it was read from. With `format`, this tells if it can be reused. */
    struct dwarf_format format;
};

/* Replaces the table's contents. Returns false if the section is damaged. */
bool read_abbreviations(struct abbreviation_table *table, struct dwarf_file *file,
                        struct dwarf_pointer pointer, struct dwarf_format format);
