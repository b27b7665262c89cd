#include "debug/dwarf/unit.h"

#include "debug/dwarf/values.h"

#include <inttypes.h>

static bool note_bad_unit(const struct unit *unit, const char *problem)
{
    return note_damage(unit->file, "the unit at offset 0x%" PRIx64 " %s", unit_offset(unit), problem);
}

bool note_bad_die(const struct unit *unit, const uint8_t *at, struct die *die)
{
    static const struct abbreviation nothing;
    *die = (struct die){ &nothing, unit->end, unit->end, unit->end };
    return note_damage(unit->file, "the entry at offset 0x%tx is malformed", at - unit->section->bytes);
}

const uint8_t *read_long_code(const struct unit *unit, const uint8_t *at, uint64_t *code)
{
    struct cursor cursor = unit_cursor(unit, at);
    *code = cursor_unsigned(&cursor);
    return cursor.next;
}

const uint8_t *skip_varying_values(const struct unit *unit, const struct die *die, unsigned count)
{
    const struct attribute_form *forms = &unit->abbreviations.forms.items[die->abbreviation->first_form];
    struct cursor cursor = unit_cursor(unit, die->values);
    for (unsigned i = 0; i < count; i++) {
        cursor_skip(&cursor, forms[i].distance);
        skip_form(&cursor, forms[i].form, unit->format);
    }
    return cursor.overrun ? NULL : cursor.next;
}

const uint8_t *skip_children(const struct unit *unit, const struct die *die)
{
    const uint8_t *sibling = referenced_place(unit, die, AT_SIBLING);
    if (sibling && sibling >= die->end)
        return sibling;
    struct die inner = { .end = die->end };
    for (size_t depth = 1; depth && inner.end < unit->end;) {
        if (read_die(unit, inner.end, &inner))
            depth += inner.abbreviation->has_children;
        else
            depth--;
    }
    return inner.end;
}

static bool read_header(struct unit *unit, struct cursor *cursor)
{
    struct dwarf_format *format = &unit->format;
    format->version = cursor_number(cursor, 2);
    if (format->version < 2 || format->version > 5)
        return note_bad_unit(unit, format_text("has version %u, not 2 to 5", format->version));
    unit->type = unit->section->kind == DWARF_TYPES ? DW_UT_type : DW_UT_compile;
    if (format->version == 5) {
        unit->type = cursor_number(cursor, 1);
        format->address_size = cursor_number(cursor, 1);
    }
    unit->abbreviations_pointer = read_pointer(unit->file, unit->section, cursor, format->offset_size);
    if (format->version < 5)
        format->address_size = cursor_number(cursor, 1);
    bool has_signature = unit->type != DW_UT_compile && unit->type != DW_UT_partial;
    unit->signature = has_signature ? cursor_number(cursor, 8) : 0;
    unit->type_offset = is_type_unit(unit) ? cursor_number(cursor, format->offset_size) : 0;
    if (cursor->overrun || unit->type < DW_UT_compile || unit->type > DW_UT_split_type
        || (format->address_size != 4 && format->address_size != 8))
        return note_bad_unit(unit, "has a malformed header");
    return true;
}

static void read_bases(struct unit *unit)
{
    unit->addresses = offset_value(unit, &unit->root, AT_ADDR_BASE);
    unit->string_offsets = offset_value(unit, &unit->root, AT_STR_OFFSETS_BASE);
    /* A .dwo file has one table of string offsets, which from version 5 has a header. */
    if (unit->file->is_split && unit->format.version == 5)
        unit->string_offsets.offset = 2 * unit->format.offset_size;
    if (has_attribute(&unit->root, AT_DWO_ID))
        unit->signature = number_value(unit, &unit->root, AT_DWO_ID);
}

void start_units(struct unit *unit, struct dwarf_file *file)
{
    unit->file = file;
    unit->section = NULL;
    unit->skeleton = unit;
}

void confine_units(struct unit *unit, struct dwarf_file *file, uint64_t start, uint64_t end)
{
    start_units(unit, file);
    unit->section = file->first[DWARF_INFO];
    unit->section->size = end;
    unit->end = unit->section->bytes + start;
    if (file->first[DWARF_TYPES])
        file->first[DWARF_TYPES]->size = 0;
}

static bool find_next_unit(struct unit *unit)
{
    struct dwarf_file *file = unit->file;
    if (unit->section && unit->end < unit->section->bytes + unit->section->size)
        return true;
    size_t first = unit->section ? unit->section - file->sections.items + 1 : 0;
    for (size_t i = first; i < file->sections.count; i++) {
        struct dwarf_section *section = &file->sections.items[i];
        if (section->kind != DWARF_INFO && section->kind != DWARF_TYPES)
            continue;
        load_dwarf_section(file, section);
        if (section->size) {
            unit->section = section;
            unit->end = section->bytes;
            return true;
        }
    }
    return false;
}

bool next_unit(struct unit *unit)
{
    struct dwarf_file *file = unit->file;
    while (!file->damage && find_next_unit(unit)) {
        unit->start = unit->end;
        struct cursor rest = section_cursor(file, unit->section, unit_offset(unit));
        struct cursor cursor = take_table(&rest, &unit->format.offset_size);
        unit->end = cursor.end;
        if (cursor.overrun)
            return note_bad_unit(unit, "runs past the end of its section");
        if (read_header(unit, &cursor)
            && read_abbreviations(&unit->abbreviations, file, unit->abbreviations_pointer, unit->format)
            && read_die(unit, cursor.next, &unit->root)) {
            read_bases(unit);
            return !file->damage;
        }
    }
    return false;
}

bool seek_unit(struct unit *unit, struct dwarf_section *section, uint64_t offset)
{
    load_dwarf_section(unit->file, section);
    if (unit->file->damage || offset >= section->size)
        return false;
    const uint8_t *wanted = section->bytes + offset;
    bool is_ahead = unit->section == section && unit->start <= wanted;
    if (is_ahead && wanted < unit->end)
        return true;
    struct cursor rest = section_cursor(unit->file, section, is_ahead ? unit->end - section->bytes : 0);
    unit->section = section;
    while (rest.next <= wanted) {
        unit->end = rest.next;
        take_table(&rest, &(uint8_t){ 0 });
    }
    return next_unit(unit) && unit->section == section && unit->start <= wanted;
}
