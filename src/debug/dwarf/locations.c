#include "debug/dwarf/locations.h"

#include "debug/dwarf/values.h"

/* Operands are stored like the values of attributes, so forms can describe them. */
typedef uint8_t operand_forms[MAX_OPERATION_OPERANDS];

static const operand_forms operands[256] = {
    [DW_OP_addr] = { DW_FORM_addr },
    [0x08] = { DW_FORM_data1 }, /* const1u */
    [0x09] = { DW_FORM_data1 }, /* const1s */
    [0x0a] = { DW_FORM_data2 }, /* const2u */
    [0x0b] = { DW_FORM_data2 }, /* const2s */
    [0x0c] = { DW_FORM_data4 }, /* const4u */
    [0x0d] = { DW_FORM_data4 }, /* const4s */
    [0x0e] = { DW_FORM_data8 }, /* const8u */
    [0x0f] = { DW_FORM_data8 }, /* const8s */
    [0x10] = { DW_FORM_udata }, /* constu */
    [0x11] = { DW_FORM_sdata }, /* consts */
    [0x15] = { DW_FORM_data1 }, /* pick */
    [DW_OP_plus_uconst] = { DW_FORM_udata },
    [0x28] = { DW_FORM_data2 }, /* bra */
    [0x2f] = { DW_FORM_data2 }, /* skip */
    [DW_OP_breg0... DW_OP_breg31] = { DW_FORM_sdata },
    [0x90] = { DW_FORM_udata },                   /* regx */
    [0x91] = { DW_FORM_sdata },                   /* fbreg */
    [0x92] = { DW_FORM_udata, DW_FORM_sdata },    /* bregx */
    [0x93] = { DW_FORM_udata },                   /* piece */
    [0x94] = { DW_FORM_data1 },                   /* deref_size */
    [0x95] = { DW_FORM_data1 },                   /* xderef_size */
    [0x98] = { DW_FORM_ref2 },                    /* call2 */
    [0x99] = { DW_FORM_ref4 },                    /* call4 */
    [0x9a] = { DW_FORM_ref_addr },                /* call_ref */
    [0x9d] = { DW_FORM_udata, DW_FORM_udata },    /* bit_piece */
    [0x9e] = { DW_FORM_block },                   /* implicit_value */
    [0xa0] = { DW_FORM_ref_addr, DW_FORM_sdata }, /* implicit_pointer */
    [DW_OP_addrx] = { DW_FORM_udata },
    [0xa2] = { DW_FORM_udata },                     /* constx */
    [0xa3] = { DW_FORM_exprloc },                   /* entry_value */
    [0xa4] = { DW_FORM_ref_udata, DW_FORM_block1 }, /* const_type */
    [0xa5] = { DW_FORM_udata, DW_FORM_ref_udata },  /* regval_type */
    [0xa6] = { DW_FORM_data1, DW_FORM_ref_udata },  /* deref_type */
    [0xa7] = { DW_FORM_data1, DW_FORM_ref_udata },  /* xderef_type */
    [0xa8] = { DW_FORM_ref_udata },                 /* convert */
    [0xa9] = { DW_FORM_ref_udata },                 /* reinterpret */
    [DW_OP_GNU_push_tls_address] = { DW_FORM_flag_present },
    [0xf0] = { DW_FORM_flag_present },              /* GNU_uninit */
    [0xf2] = { DW_FORM_ref_addr, DW_FORM_sdata },   /* GNU_implicit_pointer */
    [0xf3] = { DW_FORM_exprloc },                   /* GNU_entry_value */
    [0xf4] = { DW_FORM_ref_udata, DW_FORM_block1 }, /* GNU_const_type */
    [0xf5] = { DW_FORM_udata, DW_FORM_ref_udata },  /* GNU_regval_type */
    [0xf6] = { DW_FORM_data1, DW_FORM_ref_udata },  /* GNU_deref_type */
    [0xf7] = { DW_FORM_ref_udata },                 /* GNU_convert */
    [0xf9] = { DW_FORM_ref_udata },                 /* GNU_reinterpret */
    [0xfa] = { DW_FORM_ref4 },                      /* GNU_parameter_ref */
    [DW_OP_GNU_addr_index] = { DW_FORM_udata },
    [0xfc] = { DW_FORM_udata },    /* GNU_const_index */
    [0xfd] = { DW_FORM_ref_addr }, /* GNU_variable_value */
};

enum {
    /* The opcodes up to this one are standard, and have no operands unless the table says so. */
    LAST_STANDARD_OPERATION = 0xa9
};

/* What comes between the kind of an entry in a version 5 list, and its expression. */
static const operand_forms entry_bounds[] = {
    [DW_LLE_base_addressx] = { DW_FORM_udata },
    [DW_LLE_startx_endx] = { DW_FORM_udata, DW_FORM_udata },
    [DW_LLE_startx_length] = { DW_FORM_udata, DW_FORM_udata },
    [DW_LLE_offset_pair] = { DW_FORM_udata, DW_FORM_udata },
    [DW_LLE_base_address] = { DW_FORM_addr },
    [DW_LLE_start_end] = { DW_FORM_addr, DW_FORM_addr },
    [DW_LLE_start_length] = { DW_FORM_addr, DW_FORM_udata },
    [DW_LLE_GNU_view_pair] = { DW_FORM_udata, DW_FORM_udata },
};

static void skip_operands(struct cursor *cursor, const operand_forms forms, struct dwarf_format format)
{
    for (size_t i = 0; i < sizeof(operand_forms) && forms[i]; i++)
        skip_any_form(cursor, forms[i], format);
}

const uint8_t *operand_forms_of(uint8_t opcode)
{
    return opcode <= LAST_STANDARD_OPERATION || operands[opcode][0] ? operands[opcode] : NULL;
}

unsigned skip_operation(struct cursor *expression, struct dwarf_format format)
{
    unsigned opcode = cursor_number(expression, 1);
    if (!operand_forms_of(opcode))
        cursor_skip(expression, UINT64_MAX);
    skip_operands(expression, operands[opcode], format);
    return opcode;
}

static bool expression_has_address(struct cursor expression, struct dwarf_format format)
{
    while (cursor_remaining(&expression)) {
        switch (skip_operation(&expression, format)) {
        case DW_OP_addr:
        case DW_OP_addrx:
        case DW_OP_GNU_addr_index:
        case DW_OP_form_tls_address:
        case DW_OP_GNU_push_tls_address:
            return true;
        default:
            break;
        }
    }
    return false;
}

static bool list_has_address(const struct unit *unit, struct dwarf_pointer start)
{
    struct cursor list =
        section_cursor(unit->file, pointed_section(unit->file, DWARF_LOCLISTS, start), start.offset);
    for (unsigned kind; (kind = cursor_number(&list, 1)) && kind < ARRAY_LENGTH(entry_bounds);) {
        skip_operands(&list, entry_bounds[kind], unit->format);
        bool has_expression =
            kind != DW_LLE_base_addressx && kind != DW_LLE_base_address && kind != DW_LLE_GNU_view_pair;
        if (has_expression && expression_has_address(read_block(&list, DW_FORM_exprloc), unit->format))
            return true;
    }
    return false;
}

/* Before version 5, each entry starts with a pair of addresses. */
static bool old_list_has_address(const struct unit *unit, struct dwarf_pointer start)
{
    struct dwarf_section *section = pointed_section(unit->file, DWARF_LOC, start);
    struct cursor list = section_cursor(unit->file, section, start.offset);
    uint64_t selects_base = unit->format.address_size == 8 ? UINT64_MAX : UINT32_MAX;
    for (;;) {
        struct dwarf_pointer low = read_pointer(unit->file, section, &list, unit->format.address_size);
        uint64_t high = cursor_number(&list, unit->format.address_size);
        if (list.overrun || (!low.relocation_info && !low.offset && !high))
            return false;
        if ((low.relocation_info || low.offset != selects_base)
            && expression_has_address(read_block(&list, DW_FORM_block2), unit->format))
            return true;
    }
}

static struct dwarf_pointer indexed_list(const struct unit *unit, uint64_t index)
{
    struct dwarf_pointer base = offset_value(unit, &unit->root, AT_LOCLISTS_BASE);
    struct dwarf_section *section = pointed_section(unit->file, DWARF_LOCLISTS, base);
    struct cursor offsets = section_cursor(unit->file, section, base.offset);
    cursor_skip(&offsets, MIN(index, section->size) * unit->format.offset_size);
    return pointer_plus(base, cursor_number(&offsets, unit->format.offset_size));
}

bool is_located_by_address(const struct unit *unit, const struct die *die)
{
    struct value value = find_value(unit, die, AT_LOCATION);
    if (is_block_form(value.form))
        return expression_has_address(read_block(&value.cursor, value.form), unit->format);
    /* Only variables in registers or on the stack have lists, and those of a .dwo file are not read. */
    if (!value.form || unit->file->is_split)
        return false;
    if (value.form == DW_FORM_loclistx)
        return list_has_address(unit, indexed_list(unit, cursor_unsigned(&value.cursor)));
    struct dwarf_pointer start = offset_value(unit, die, AT_LOCATION);
    return unit->format.version == 5 ? list_has_address(unit, start) : old_list_has_address(unit, start);
}
