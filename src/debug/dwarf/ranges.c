#include "debug/dwarf/ranges.h"

#include "debug/dwarf/values.h"

struct list_reader {
    const struct unit *unit;
    struct dwarf_section *section;
    struct cursor cursor;
    struct dwarf_pointer base;
    range_vector *ranges;
};

static void add_range(range_vector *ranges, struct dwarf_pointer start, struct dwarf_pointer end)
{
    if (start.section == end.section && start.offset < end.offset)
        PUSH(ranges, (struct code_range){ start, end.offset - start.offset });
}

static struct dwarf_pointer read_address(struct list_reader *reader)
{
    return read_pointer(reader->unit->file, reader->section, &reader->cursor,
                        reader->unit->format.address_size);
}

static struct dwarf_pointer read_indexed_address(struct list_reader *reader)
{
    return indexed_address(reader->unit, cursor_unsigned(&reader->cursor));
}

static struct dwarf_pointer read_distance_from(struct list_reader *reader, struct dwarf_pointer origin)
{
    return pointer_plus(origin, cursor_unsigned(&reader->cursor));
}

/* Before version 5, a list consists of pairs of addresses. Returns false at the end of the list. */
static bool read_pair(struct list_reader *reader)
{
    struct dwarf_pointer start = read_address(reader);
    struct dwarf_pointer end = read_address(reader);
    uint64_t selects_base = reader->unit->format.address_size == 8 ? UINT64_MAX : UINT32_MAX;
    if (start.relocation_info)
        add_range(reader->ranges, start, end);
    else if (start.offset == selects_base)
        reader->base = end;
    else if (start.offset || end.offset)
        add_range(reader->ranges, pointer_plus(reader->base, start.offset),
                  pointer_plus(reader->base, end.offset));
    else
        return false;
    return true;
}

static bool read_list_entry(struct list_reader *reader)
{
    struct dwarf_pointer start;
    unsigned kind = cursor_number(&reader->cursor, 1);
    switch (kind) {
    case DW_RLE_end_of_list:
        return false;
    case DW_RLE_base_address:
    case DW_RLE_base_addressx:
        reader->base = kind == DW_RLE_base_address ? read_address(reader) : read_indexed_address(reader);
        return true;
    case DW_RLE_start_length:
    case DW_RLE_startx_length:
        start = kind == DW_RLE_start_length ? read_address(reader) : read_indexed_address(reader);
        add_range(reader->ranges, start, read_distance_from(reader, start));
        return true;
    case DW_RLE_start_end:
        start = read_address(reader);
        add_range(reader->ranges, start, read_address(reader));
        return true;
    case DW_RLE_startx_endx:
        start = read_indexed_address(reader);
        add_range(reader->ranges, start, read_indexed_address(reader));
        return true;
    case DW_RLE_offset_pair:
        start = read_distance_from(reader, reader->base);
        add_range(reader->ranges, start, read_distance_from(reader, reader->base));
        return true;
    default:
        return note_damage(reader->unit->file, "a list of ranges has an entry of the unknown kind %u", kind);
    }
}

struct dwarf_pointer range_list_anchor(const struct unit *unit)
{
    bool is_indexed = find_value(unit, &unit->root, AT_RANGES).form == DW_FORM_rnglistx;
    return offset_value(unit, &unit->root, is_indexed ? AT_RNGLISTS_BASE : AT_RANGES);
}

static void find_list(struct list_reader *reader)
{
    const struct unit *unit = reader->unit;
    struct value value = find_value(unit, &unit->root, AT_RANGES);
    struct dwarf_pointer list = range_list_anchor(unit);
    reader->section = pointed_section(unit->file, range_list_kind(unit), list);
    reader->cursor = section_cursor(unit->file, reader->section, list.offset);
    if (value.form == DW_FORM_rnglistx) {
        struct cursor offsets = reader->cursor;
        uint64_t index = cursor_unsigned(&value.cursor);
        cursor_skip(&offsets, MIN(index, reader->section->size) * unit->format.offset_size);
        cursor_skip(&reader->cursor, cursor_number(&offsets, unit->format.offset_size));
        reader->cursor.overrun |= offsets.overrun;
    }
}

void read_unit_ranges(const struct unit *unit, range_vector *ranges)
{
    struct list_reader reader = { .unit = unit, .ranges = ranges };
    ranges->count = 0;
    bool has_start = address_value(unit, &unit->root, AT_LOW_PC, &reader.base);
    if (has_attribute(&unit->root, AT_RANGES)) {
        find_list(&reader);
        while (unit->format.version == 5 ? read_list_entry(&reader) : read_pair(&reader))
            continue;
        if (reader.cursor.overrun)
            note_damage(unit->file, "a list of ranges runs past the end of its section");
    } else if (has_start) {
        struct dwarf_pointer end;
        if (!address_value(unit, &unit->root, AT_HIGH_PC, &end))
            end = pointer_plus(reader.base, number_value(unit, &unit->root, AT_HIGH_PC));
        add_range(ranges, reader.base, end);
    }
}
