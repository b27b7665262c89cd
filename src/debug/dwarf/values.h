/* Reads the values of a DIE's attributes. An attribute that is absent, or has an unsuitable form, gives zero
 * or NULL. */
#pragma once

#include "debug/dwarf/unit.h"

/* A value that is still to be decoded. */
struct value {
    uint64_t form; /* Zero if it is absent. */
    struct cursor cursor;
    int64_t constant;
};

static inline const struct attribute_form *stored_form(const struct unit *unit, const struct die *die,
                                                       enum attribute attribute)
{
    return &unit->abbreviations.forms
                .items[die->abbreviation->first_form + die->abbreviation->places[attribute]];
}

SPECIALIZED struct value find_value(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    if (!has_attribute(die, attribute))
        return (struct value){ .cursor = unit_cursor(unit, unit->end) };
    const struct attribute_form *stored = stored_form(unit, die, attribute);
    const uint8_t *start =
        stored->varying_before ? skip_varying_values(unit, die, stored->varying_before) : die->values;
    struct value value = { stored->form, unit_cursor(unit, start + stored->distance), stored->constant };
    while (UNLIKELY(value.form == DW_FORM_indirect))
        value.form = cursor_unsigned(&value.cursor);
    return value;
}

/* Reads a constant or a flag. */
uint64_t number_value(const struct unit *unit, const struct die *die, enum attribute attribute);

static inline bool has_flag(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    return has_attribute(die, attribute) && number_value(unit, die, attribute);
}

const char *string_value(const struct unit *unit, const struct die *die, enum attribute attribute);

/* The same for DW_AT_name, with a short cut for the usual form. */
SPECIALIZED const char *name_value(const struct unit *unit, const struct die *die)
{
    if (!die->abbreviation->name_place)
        return string_value(unit, die, AT_NAME);
    const uint8_t *field = die->values + die->abbreviation->name_place - 1;
    return pointed_string(unit->file, DWARF_STR, pointer_at(unit->file, unit->section, field, 4));
}

/* Reads a string in any form from a cursor within `section`, such as in the header of a line table. */
const char *read_string(const struct unit *unit, struct dwarf_section *section, struct cursor *cursor,
                        uint64_t form, struct dwarf_format format);

/* Reads an offset into another debug section. */
struct dwarf_pointer offset_value(const struct unit *unit, const struct die *die, enum attribute attribute);

/* Returns false if the value is not an address. A split unit's addresses refer to its skeleton's object. */
bool address_value(const struct unit *unit, const struct die *die, enum attribute attribute,
                   struct dwarf_pointer *address);

/* Reads an address from the unit's part of .debug_addr. */
struct dwarf_pointer indexed_address(const struct unit *unit, uint64_t index);

/* Where a reference leads; NULL if that is not within this unit. */
const uint8_t *referenced_place(const struct unit *unit, const struct die *die, enum attribute attribute);

/* Reads the DIE that a reference leads to, or returns false if there is none. `referenced` may be `die`. */
bool follow_reference(const struct unit *unit, const struct die *die, enum attribute attribute,
                      struct die *referenced);

/* A DIE's place among all the sections of the link. */
struct linked_place {
    uint32_t section; /* The input section's id. */
    uint64_t offset;
};

/* Where a DW_FORM_ref_addr leads, which may be in another object. The file must be open AS_LINKED. The
 * section is zero if the value has another form, or leads to nothing that is linked. */
struct linked_place linked_reference(const struct unit *unit, const struct die *die,
                                     enum attribute attribute);
