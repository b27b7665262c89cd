#include "debug/compact/fields.h"

enum {
    NO_ROLE = -1
};

static int role_of_offset(uint64_t name)
{
    switch (name) {
    case DW_AT_stmt_list:
        return ROLE_LINE_TABLE;
    case DW_AT_ranges:
    case DW_AT_start_scope:
        return ROLE_RANGE_LIST;
    case DW_AT_location:
    case DW_AT_string_length:
    case DW_AT_return_addr:
    case DW_AT_frame_base:
    case DW_AT_static_link:
        return ROLE_LOCATION_LIST;
    case DW_AT_macros:
    case DW_AT_GNU_macros:
        return ROLE_MACROS;
    case DW_AT_addr_base:
    case DW_AT_macro_info:
        return ROLE_FIXED_OFFSET;
    case DW_AT_rnglists_base:
        return ROLE_RANGE_LISTS_BASE;
    /* Indexes into these tables become offsets. */
    case DW_AT_str_offsets_base:
    case DW_AT_loclists_base:
    /* No debugger reads gcc's view numbers. */
    case DW_AT_GNU_locviews:
        return ROLE_OMITTED;
    default:
        return NO_ROLE;
    }
}

static int role_of_constant(uint64_t name)
{
    /* Only before DWARF 4 may these offsets have the form of a constant. */
    if (name == DW_AT_stmt_list || name == DW_AT_ranges || name == DW_AT_GNU_macros)
        return NO_ROLE;
    if (name == DW_AT_decl_line || name == DW_AT_decl_column || name == DW_AT_inline)
        return ROLE_COORDINATE;
    if (name == DW_AT_high_pc)
        return ROLE_CODE_SIZE;
    return name == DW_AT_decl_file ? ROLE_FILE : ROLE_CONSTANT;
}

static int role_of(uint64_t name, uint64_t form)
{
    /* The first merely speeds up skipping. The lists that the second promises are dropped. */
    if (name == DW_AT_sibling || name == DW_AT_GNU_pubnames)
        return ROLE_OMITTED;
    switch (form) {
    case DW_FORM_data1:
    case DW_FORM_data2:
    case DW_FORM_data4:
    case DW_FORM_data8:
    case DW_FORM_sdata:
    case DW_FORM_udata:
    case DW_FORM_implicit_const:
    case DW_FORM_flag:
    case DW_FORM_flag_present:
        return role_of_constant(name);
    case DW_FORM_data16:
    case DW_FORM_block:
    case DW_FORM_block1:
    case DW_FORM_block2:
    case DW_FORM_block4:
        return ROLE_BYTES;
    case DW_FORM_string:
        return ROLE_TEXT;
    case DW_FORM_strp:
    case DW_FORM_strx:
    case DW_FORM_strx1 ... DW_FORM_strx4:
        return ROLE_STRING;
    case DW_FORM_line_strp:
        return ROLE_LINE_STRING;
    case DW_FORM_ref_addr ... DW_FORM_ref_udata:
        return ROLE_ENTRY_REFERENCE;
    case DW_FORM_addr:
    case DW_FORM_addrx:
    case DW_FORM_addrx1 ... DW_FORM_addrx4:
    case DW_FORM_LLVM_addrx_offset:
        return ROLE_ADDRESS;
    case DW_FORM_exprloc:
        return ROLE_EXPRESSION;
    case DW_FORM_rnglistx:
        return ROLE_RANGE_LIST;
    case DW_FORM_loclistx:
        return ROLE_LOCATION_LIST;
    case DW_FORM_sec_offset:
        return role_of_offset(name);
    default:
        return NO_ROLE;
    }
}

static bool is_string_index(uint64_t form)
{
    return form == DW_FORM_strx || (form >= DW_FORM_strx1 && form <= DW_FORM_strx4);
}

static bool read_fields(const struct source_unit *unit, struct cursor *cursor, struct field_buffers *buffers)
{
    for (;;) {
        uint64_t name = cursor_unsigned(cursor);
        uint64_t form = cursor_unsigned(cursor);
        if (name == 0 && form == 0)
            return true;
        int role = role_of(name, form);
        if (role == NO_ROLE || name == 0 || name > UINT16_MAX || form == DW_FORM_indirect)
            return false;
        int size = form_size(form, unit->format);
        bool is_plain = size == 0 || (size <= 8 && is_power_of_two(MAX(size, 0)) && !is_string_index(form));
        bool is_relative = role == ROLE_ENTRY_REFERENCE && form != DW_FORM_ref_addr;
        struct field field = { name,        form,
                               role,        is_plain ? size : -1,
                               is_relative, form == DW_FORM_flag_present };
        if (form == DW_FORM_implicit_const)
            field.constant = cursor_signed(cursor);
        PUSH(&buffers->fields, field);
    }
}

bool read_field_lists(struct source_unit *unit, uint64_t offset, struct field_buffers *buffers)
{
    /* After link-time optimization, all the units of an object may have one table. */
    const struct source_unit *previous = unit == unit->object->units.items ? NULL : unit - 1;
    unit->abbreviations_offset = offset;
    if (previous && previous->abbreviations_offset == offset
        && previous->format.address_size == unit->format.address_size) {
        unit->abbreviations = previous->abbreviations;
        unit->abbreviation_count = previous->abbreviation_count;
        unit->fields = previous->fields;
        return true;
    }
    struct cursor cursor = linked_cursor(unit->dwarf, DWARF_ABBREV, offset);
    buffers->abbreviations.count = buffers->fields.count = 0;
    for (uint64_t code; (code = cursor_unsigned(&cursor));) {
        struct field_list list = { .first = buffers->fields.count, .tag = cursor_unsigned(&cursor) };
        list.has_children = cursor_number(&cursor, 1);
        if (!read_fields(unit, &cursor, buffers))
            return false;
        list.count = buffers->fields.count - list.first;
        while (buffers->abbreviations.count <= code)
            PUSH(&buffers->abbreviations, (struct field_list){ 0 });
        buffers->abbreviations.items[code] = list;
    }
    unit->abbreviation_count = buffers->abbreviations.count;
    unit->abbreviations =
        copy_of(buffers->abbreviations.items, unit->abbreviation_count * sizeof *unit->abbreviations);
    unit->fields = copy_of(buffers->fields.items, buffers->fields.count * sizeof *unit->fields);
    return true;
}

/* A bad index gives an offset beyond all sections. */
static uint64_t look_up_offset(const struct source_unit *unit, enum dwarf_kind kind, uint64_t base,
                               uint64_t index)
{
    struct cursor table = linked_cursor(unit->dwarf, kind, base);
    cursor_skip(&table, MIN(index, UINT32_MAX) * OFFSET_SIZE);
    uint64_t offset = cursor_number(&table, OFFSET_SIZE);
    return table.overrun || !base ? UINT32_MAX : offset;
}

uint64_t read_unusual_field(const struct source_unit *unit, const struct field *field, struct cursor *cursor)
{
    if (is_block_form(field->form)) {
        struct cursor block = read_block(cursor, field->form);
        return cursor_remaining(&block);
    }
    uint64_t number = read_form(cursor, field->form, unit->format);
    if (is_string_index(field->form))
        return look_up_offset(unit, DWARF_STR_OFFSETS, unit->string_offsets_base, number);
    if (field->form == DW_FORM_rnglistx)
        return unit->range_lists_base + look_up_offset(unit, DWARF_RNGLISTS, unit->range_lists_base, number);
    if (field->form == DW_FORM_loclistx)
        return unit->location_lists_base
               + look_up_offset(unit, DWARF_LOCLISTS, unit->location_lists_base, number);
    if (field->form == DW_FORM_LLVM_addrx_offset)
        cursor_skip(cursor, 4);
    return number;
}

const char *field_text(const struct source_unit *unit, const struct field *field, struct field_value value)
{
    if (field->role == ROLE_TEXT)
        return (const char *)value.start;
    if (field->role != ROLE_STRING && field->role != ROLE_LINE_STRING)
        return NULL;
    const struct linked_section *strings =
        &unit->dwarf->sections[field->role == ROLE_STRING ? DWARF_STR : DWARF_LINE_STR];
    return value.number < strings->size ? (const char *)strings->bytes + value.number : NULL;
}

const char *read_entry_name(const struct source_unit *unit, const struct field_list *list,
                            struct cursor *cursor)
{
    const char *name = NULL;
    FOR_EACH_FIELD(field, unit, list) {
        struct field_value value = read_field(unit, field, cursor);
        if (field->name == DW_AT_name)
            name = field_text(unit, field, value);
    }
    return name;
}

enum fate indexed_fate(const struct source_unit *unit, uint64_t index)
{
    struct cursor table = linked_cursor(unit->dwarf, DWARF_ADDR, unit->addresses_base);
    cursor_skip(&table, MIN(index, UINT32_MAX) * unit->format.address_size);
    const uint8_t *address = cursor_skip(&table, unit->format.address_size);
    return address ? fate_at(&unit->dwarf->sections[DWARF_ADDR], address) : FATE_PRESENT;
}

enum fate address_fate(const struct source_unit *unit, const struct field *field, struct field_value value)
{
    return field->form == DW_FORM_addr ? fate_at(&unit->dwarf->sections[DWARF_INFO], value.start)
                                       : indexed_fate(unit, value.number);
}
