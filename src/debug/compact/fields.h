/* Reads all the attributes of a DIE, one after the other. The ordinary reader finds only those that it knows;
 * a DIE that is to be copied needs each of them sorted by what has to happen to it. */
#pragma once

#include "debug/compact/model.h"

enum role {
    ROLE_CONSTANT,
    ROLE_BYTES, /* Copied as they are. */
    ROLE_TEXT,  /* A string within the DIE. */
    ROLE_STRING,
    ROLE_LINE_STRING,
    ROLE_FILE,       /* DW_AT_decl_file. */
    ROLE_COORDINATE, /* DW_AT_decl_line, DW_AT_decl_column or DW_AT_inline. */
    ROLE_ENTRY_REFERENCE,
    ROLE_OMITTED,
    ROLE_FIXED_OFFSET, /* An offset in a section that is not rewritten. */
    ROLE_LINE_TABLE,
    ROLE_MACROS,
    ROLE_RANGE_LISTS_BASE,
    /* A hollow node loses the attributes from here on. */
    ROLE_ADDRESS,
    ROLE_CODE_SIZE, /* DW_AT_high_pc, as a constant. */
    ROLE_EXPRESSION,
    ROLE_RANGE_LIST,
    ROLE_LOCATION_LIST,
};

static inline bool describes_code(enum role role)
{
    return role >= ROLE_ADDRESS;
}

struct field_value {
    /* A constant, or the size of a block. An index of a string or list has become an offset in its section,
     * and a reference an offset in .debug_info. */
    uint64_t number;
    const uint8_t *start; /* The value as it is stored. It ends where the cursor is left. */
};

/* Starts zeroed. */
struct field_buffers {
    VECTOR(struct field_list) abbreviations;
    VECTOR(struct field) fields;
};

/* The ordinary reader must have accepted the table. Returns false if some attribute cannot be copied. */
bool read_field_lists(struct source_unit *unit, uint64_t offset, struct field_buffers *buffers);

/* Returns NULL at the end of a list of children. An unknown code also overruns the cursor. */
static inline const struct field_list *read_entry_code(const struct source_unit *unit, struct cursor *cursor)
{
    uint64_t code = cursor_unsigned(cursor);
    if (LIKELY(code < unit->abbreviation_count && unit->abbreviations[code].tag))
        return &unit->abbreviations[code];
    cursor->overrun |= code != 0;
    return NULL;
}

#define FOR_EACH_FIELD(field, unit, list) \
    for (const struct field *field = (unit)->fields + (list)->first, *field##_end = field + (list)->count; \
         field < field##_end; field++)

uint64_t read_unusual_field(const struct source_unit *unit, const struct field *field, struct cursor *cursor);

SPECIALIZED struct field_value read_field(const struct source_unit *unit, const struct field *field,
                                          struct cursor *cursor)
{
    struct field_value value = { field->constant + (uint64_t)field->is_relative * unit->start, cursor->next };
    if (field->size > 0) {
        value.number += cursor_number(cursor, field->size);
    } else if (field->size < 0) {
        /* The copy lets the caller's cursor stay in registers. */
        struct cursor copy = *cursor;
        value.number += read_unusual_field(unit, field, &copy);
        *cursor = copy;
    }
    return value;
}

/* A cursor over the unit's DIEs, from this offset in the plain .debug_info on. */
static inline struct cursor entry_cursor(const struct source_unit *unit, uint32_t offset)
{
    return cursor_over(unit->dwarf->sections[DWARF_INFO].bytes + offset, unit->end - offset,
                       unit->dwarf->big_endian);
}

static inline uint32_t entry_offset(const struct source_unit *unit, const struct cursor *cursor)
{
    return cursor->next - unit->dwarf->sections[DWARF_INFO].bytes;
}

/* The text of a string in any form. NULL if the value is no string, or lies outside its section. */
const char *field_text(const struct source_unit *unit, const struct field *field, struct field_value value);

/* Skips a DIE's attributes, and returns its DW_AT_name or NULL. */
const char *read_entry_name(const struct source_unit *unit, const struct field_list *list,
                            struct cursor *cursor);

/* The fate of an entry of .debug_addr. One that does not exist counts as present. */
enum fate indexed_fate(const struct source_unit *unit, uint64_t index);

/* For ROLE_ADDRESS. */
enum fate address_fate(const struct source_unit *unit, const struct field *field, struct field_value value);
