#include "debug/compact/lists.h"

struct list_walk start_list(const struct source_unit *unit, enum role role, uint64_t offset)
{
    enum dwarf_kind kind = list_kind(unit, role);
    return (struct list_walk){ .unit = unit,
                               .kind = kind,
                               .cursor = linked_cursor(unit->dwarf, kind, offset),
                               .base_fate = unit->base_fate };
}

static enum fate take_address(struct list_walk *walk)
{
    const uint8_t *address = cursor_skip(&walk->cursor, walk->unit->format.address_size);
    return address ? fate_at(&walk->unit->dwarf->sections[walk->kind], address) : FATE_PRESENT;
}

/* In DWARF 4, an entry is a pair of addresses, which count from the base. */
static bool read_pair(struct list_walk *walk)
{
    unsigned size = walk->unit->format.address_size;
    struct cursor values = walk->cursor;
    uint64_t low = cursor_number(&values, size);
    uint64_t high = cursor_number(&values, size);
    enum fate low_fate = take_address(walk);
    enum fate high_fate = take_address(walk);
    walk->sets_base = low == (size == 8 ? UINT64_MAX : UINT32_MAX);
    walk->fate = walk->sets_base ? high_fate : low_fate != FATE_PRESENT ? low_fate : walk->base_fate;
    return low || high;
}

static bool read_typed_entry(struct list_walk *walk)
{
    struct cursor *cursor = &walk->cursor;
    unsigned type = cursor_number(cursor, 1);
    /* Range lists have the same entries, but for this one. */
    type += walk->kind == DWARF_RNGLISTS && type >= DW_LLE_default_location;
    walk->sets_base = type == DW_LLE_base_addressx || type == DW_LLE_base_address;
    switch (type) {
    case DW_LLE_end_of_list:
        return false;
    case DW_LLE_default_location:
        walk->fate = FATE_PRESENT;
        return true;
    case DW_LLE_offset_pair:
        cursor_unsigned(cursor);
        walk->fate = walk->base_fate;
        break;
    case DW_LLE_base_addressx ... DW_LLE_startx_length:
        walk->fate = indexed_fate(walk->unit, cursor_unsigned(cursor));
        break;
    case DW_LLE_base_address ... DW_LLE_start_length:
        walk->fate = take_address(walk);
        break;
    default:
        cursor->overrun = true;
    }
    if (type == DW_LLE_start_end)
        take_address(walk);
    else if (!walk->sets_base)
        cursor_unsigned(cursor);
    return true;
}

bool next_list_entry(struct list_walk *walk)
{
    bool is_typed = walk->unit->format.version == 5;
    walk->bounds = walk->cursor;
    bool is_entry = is_typed ? read_typed_entry(walk) : read_pair(walk);
    walk->bounds.end = walk->cursor.next;
    if (walk->sets_base)
        walk->base_fate = walk->fate;
    walk->has_expression =
        is_entry && !walk->sets_base && (walk->kind == DWARF_LOC || walk->kind == DWARF_LOCLISTS);
    if (walk->has_expression)
        walk->expression = read_block(&walk->cursor, is_typed ? DW_FORM_exprloc : DW_FORM_block2);
    return is_entry && !walk->cursor.overrun;
}
