#include "debug/dwarf/forms.h"

int form_size(uint64_t form, struct dwarf_format format)
{
    switch (form) {
    case DW_FORM_flag_present:
    case DW_FORM_implicit_const:
        return 0;
    case DW_FORM_data1:
    case DW_FORM_flag:
    case DW_FORM_ref1:
    case DW_FORM_strx1:
    case DW_FORM_addrx1:
        return 1;
    case DW_FORM_data2:
    case DW_FORM_ref2:
    case DW_FORM_strx2:
    case DW_FORM_addrx2:
        return 2;
    case DW_FORM_strx3:
    case DW_FORM_addrx3:
        return 3;
    case DW_FORM_data4:
    case DW_FORM_ref4:
    case DW_FORM_ref_sup4:
    case DW_FORM_strx4:
    case DW_FORM_addrx4:
        return 4;
    case DW_FORM_data8:
    case DW_FORM_ref8:
    case DW_FORM_ref_sig8:
    case DW_FORM_ref_sup8:
        return 8;
    case DW_FORM_data16:
        return 16;
    case DW_FORM_addr:
        return format.address_size;
    case DW_FORM_ref_addr:
        return format.version == 2 ? format.address_size : format.offset_size;
    case DW_FORM_strp:
    case DW_FORM_line_strp:
    case DW_FORM_strp_sup:
    case DW_FORM_sec_offset:
    case DW_FORM_GNU_ref_alt:
    case DW_FORM_GNU_strp_alt:
        return format.offset_size;
    case DW_FORM_string:
    case DW_FORM_sdata:
    case DW_FORM_udata:
    case DW_FORM_ref_udata:
    case DW_FORM_indirect:
    case DW_FORM_strx:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
    case DW_FORM_GNU_addr_index:
    case DW_FORM_GNU_str_index:
    case DW_FORM_LLVM_addrx_offset:
        return SIZE_VARIES;
    default:
        return is_block_form(form) ? SIZE_VARIES : SIZE_UNKNOWN;
    }
}

struct cursor read_block(struct cursor *cursor, uint64_t form)
{
    if (form == DW_FORM_block1)
        return cursor_take(cursor, cursor_number(cursor, 1));
    if (form == DW_FORM_block2 || form == DW_FORM_block4)
        return cursor_take(cursor, cursor_number(cursor, form == DW_FORM_block2 ? 2 : 4));
    return cursor_take(cursor, cursor_unsigned(cursor));
}

static uint64_t read_three_bytes(struct cursor *cursor)
{
    uint64_t first = cursor_number(cursor, 2);
    uint64_t last = cursor_number(cursor, 1);
    return cursor->big_endian ? first << 8 | last : last << 16 | first;
}

uint64_t read_form(struct cursor *cursor, uint64_t form, struct dwarf_format format)
{
    while (form == DW_FORM_indirect)
        form = cursor_unsigned(cursor);
    int size = form_size(form, format);
    if (size == 0)
        return form == DW_FORM_flag_present;
    if (size > 0 && size <= 8)
        return size == 3 ? read_three_bytes(cursor) : cursor_number(cursor, size);
    if (size != SIZE_VARIES)
        cursor_skip(cursor, size == SIZE_UNKNOWN ? UINT64_MAX : (uint64_t)size);
    else if (form == DW_FORM_string)
        cursor_string(cursor);
    else if (is_block_form(form))
        read_block(cursor, form);
    else
        return form == DW_FORM_sdata ? (uint64_t)cursor_signed(cursor) : cursor_unsigned(cursor);
    return 0;
}

void skip_any_form(struct cursor *cursor, uint64_t form, struct dwarf_format format)
{
    read_form(cursor, form, format);
    if (form == DW_FORM_LLVM_addrx_offset)
        cursor_skip(cursor, 4);
}
