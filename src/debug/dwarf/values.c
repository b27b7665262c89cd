#include "debug/dwarf/values.h"

#include <inttypes.h>

uint64_t number_value(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    struct value value = find_value(unit, die, attribute);
    switch (value.form) {
    case 0:
        return 0;
    case DW_FORM_flag_present:
        return 1;
    case DW_FORM_data1:
        return cursor_number(&value.cursor, 1);
    case DW_FORM_implicit_const:
        return value.constant;
    default:
        return read_form(&value.cursor, value.form, unit->format);
    }
}

/* Reads one item of a table of pointers that starts at `base`. */
static struct dwarf_pointer indexed_pointer(struct dwarf_file *file, enum dwarf_kind kind,
                                            struct dwarf_pointer base, uint64_t index, unsigned size)
{
    struct dwarf_section *section = pointed_section(file, kind, base);
    struct cursor cursor = section_cursor(file, section, base.offset);
    cursor_skip(&cursor, MIN(index, section->size) * size);
    struct dwarf_pointer pointer = read_pointer(file, section, &cursor, size);
    if (cursor.overrun)
        note_damage(file, "index %" PRIu64 " is beyond its table of strings or addresses", index);
    return pointer;
}

struct dwarf_pointer indexed_address(const struct unit *unit, uint64_t index)
{
    const struct unit *skeleton = unit->skeleton;
    return indexed_pointer(skeleton->file, DWARF_ADDR, skeleton->addresses, index, unit->format.address_size);
}

const char *read_string(const struct unit *unit, struct dwarf_section *section, struct cursor *cursor,
                        uint64_t form, struct dwarf_format format)
{
    struct dwarf_file *file = unit->file;
    switch (form) {
    case DW_FORM_string:
        return cursor_string(cursor);
    case DW_FORM_strp:
    case DW_FORM_line_strp:
        return pointed_string(file, form == DW_FORM_strp ? DWARF_STR : DWARF_LINE_STR,
                              read_pointer(file, section, cursor, format.offset_size));
    case DW_FORM_strx:
    case DW_FORM_strx1:
    case DW_FORM_strx2:
    case DW_FORM_strx3:
    case DW_FORM_strx4:
    case DW_FORM_GNU_str_index:
        return pointed_string(file, DWARF_STR,
                              indexed_pointer(file, DWARF_STR_OFFSETS, unit->string_offsets,
                                              read_form(cursor, form, format), format.offset_size));
    default:
        skip_form(cursor, form, format);
        return NULL;
    }
}

const char *string_value(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    struct value value = find_value(unit, die, attribute);
    if (LIKELY(value.form == DW_FORM_strp))
        return pointed_string(
            unit->file, DWARF_STR,
            read_pointer(unit->file, unit->section, &value.cursor, unit->format.offset_size));
    return value.form ? read_string(unit, unit->section, &value.cursor, value.form, unit->format) : NULL;
}

struct dwarf_pointer offset_value(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    struct value value = find_value(unit, die, attribute);
    int size = form_size(value.form, unit->format);
    if (size != 4 && size != 8)
        return (struct dwarf_pointer){ 0 };
    return read_pointer(unit->file, unit->section, &value.cursor, size);
}

bool address_value(const struct unit *unit, const struct die *die, enum attribute attribute,
                   struct dwarf_pointer *address)
{
    struct value value = find_value(unit, die, attribute);
    switch (value.form) {
    case DW_FORM_addr:
        *address = read_pointer(unit->file, unit->section, &value.cursor, unit->format.address_size);
        return true;
    case DW_FORM_addrx:
    case DW_FORM_addrx1:
    case DW_FORM_addrx2:
    case DW_FORM_addrx3:
    case DW_FORM_addrx4:
    case DW_FORM_GNU_addr_index:
    case DW_FORM_LLVM_addrx_offset:
        *address = indexed_address(unit, read_form(&value.cursor, value.form, unit->format));
        if (value.form == DW_FORM_LLVM_addrx_offset)
            address->offset += cursor_number(&value.cursor, 4);
        return true;
    default:
        return false;
    }
}

const uint8_t *referenced_place(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    struct value value = find_value(unit, die, attribute);
    uint64_t offset;
    if (LIKELY(value.form == DW_FORM_ref4)) {
        offset = cursor_number(&value.cursor, 4);
    } else if (value.form >= DW_FORM_ref1 && value.form <= DW_FORM_ref_udata) {
        offset = read_form(&value.cursor, value.form, unit->format);
    } else if (value.form == DW_FORM_ref_addr) {
        struct dwarf_pointer pointer = offset_value(unit, die, attribute);
        if (pointer.relocation_info && pointer.section != unit->section->index)
            return NULL;
        offset = pointer.offset - unit_offset(unit);
    } else {
        return NULL;
    }
    return offset < (uint64_t)(unit->end - unit->start) ? unit->start + offset : NULL;
}

bool follow_reference(const struct unit *unit, const struct die *die, enum attribute attribute,
                      struct die *referenced)
{
    const uint8_t *place = referenced_place(unit, die, attribute);
    struct die found;
    if (!place || !read_die(unit, place, &found))
        return false;
    *referenced = found;
    return true;
}

struct linked_place linked_reference(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    if (find_value(unit, die, attribute).form != DW_FORM_ref_addr)
        return (struct linked_place){ 0 };
    struct dwarf_pointer pointer = offset_value(unit, die, attribute);
    uint32_t index = ELF64_R_SYM(pointer.relocation_info);
    if (index == 0)
        return (struct linked_place){ unit->section->id, pointer.offset };
    const struct program *program = unit->file->program;
    const struct symbol *symbol = &program->symbols[unit->file->object->source->symbol_ids[index]];
    if (!symbol->section)
        return (struct linked_place){ 0 };
    return (struct linked_place){ symbol->section,
                                  pointer.offset + (pointer.section ? 0 : symbol_offset(program, symbol)) };
}
