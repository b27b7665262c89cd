#include "debug/dwarf/package.h"

enum dwarf_kind packaged_kind(unsigned version, uint32_t number)
{
    static const enum dwarf_kind gnu_kinds[LAST_SECTION_NUMBER] = {
        DWARF_INFO, DWARF_TYPES,       DWARF_ABBREV,  DWARF_LINE,
        DWARF_LOC,  DWARF_STR_OFFSETS, DWARF_MACINFO, DWARF_MACRO,
    };
    static const enum dwarf_kind standard_kinds[LAST_SECTION_NUMBER] = {
        DWARF_INFO,     DWARF_KIND_COUNT,  DWARF_ABBREV, DWARF_LINE,
        DWARF_LOCLISTS, DWARF_STR_OFFSETS, DWARF_MACRO,  DWARF_RNGLISTS,
    };
    if (number == 0 || number > LAST_SECTION_NUMBER)
        return DWARF_KIND_COUNT;
    return (version == GNU_PACKAGE_VERSION ? gnu_kinds : standard_kinds)[number - 1];
}

uint32_t row_in_slot(const struct unit_index *index, uint32_t slot)
{
    return load(index->rows + 4 * (size_t)slot, 4, index->big_endian);
}

uint64_t id_in_slot(const struct unit_index *index, uint32_t slot)
{
    return load(index->ids + 8 * (size_t)slot, 8, index->big_endian);
}

uint32_t find_index_row(const struct unit_index *index, uint64_t id)
{
    uint32_t slot = id & (index->slot_count - 1);
    for (uint32_t tries = 0; tries < index->slot_count && row_in_slot(index, slot); tries++) {
        if (id_in_slot(index, slot) == id)
            return row_in_slot(index, slot);
        slot = next_package_slot(slot, id, index->slot_count);
    }
    return 0;
}

struct contribution contribution_of(const struct unit_index *index, uint32_t row, enum dwarf_kind kind)
{
    if (!index->columns[kind])
        return (struct contribution){ 0 };
    size_t place = 4 * ((size_t)(row - 1) * index->column_count + index->columns[kind] - 1);
    return (struct contribution){ load(index->offsets + place, 4, index->big_endian),
                                  load(index->sizes + place, 4, index->big_endian) };
}

/* The version has four bytes in the GNU format. In the standard one it has two, and two of padding. */
static unsigned read_version(struct cursor *cursor)
{
    struct cursor standard = *cursor;
    uint32_t word = cursor_number(cursor, 4);
    return cursor_number(&standard, 2) == STANDARD_PACKAGE_VERSION ? STANDARD_PACKAGE_VERSION : word;
}

static const char *read_tables(struct unit_index *index, struct cursor *cursor, unsigned version)
{
    index->big_endian = cursor->big_endian;
    index->column_count = cursor_number(cursor, 4);
    index->row_count = cursor_number(cursor, 4);
    index->slot_count = cursor_number(cursor, 4);
    if (index->column_count > LAST_SECTION_NUMBER || index->row_count > index->slot_count
        || (index->slot_count && !is_power_of_two(index->slot_count)))
        return "has a malformed header";
    index->ids = cursor_skip(cursor, 8ULL * index->slot_count);
    index->rows = cursor_skip(cursor, 4ULL * index->slot_count);
    /* An empty index may end before the heads of its columns. */
    for (uint32_t column = 1; index->row_count && column <= index->column_count; column++) {
        uint32_t number = cursor_number(cursor, 4);
        enum dwarf_kind kind = packaged_kind(version, number);
        if (kind == DWARF_KIND_COUNT && !cursor->overrun)
            return format_text("has a column for the unknown section %u", number);
        if (kind != DWARF_KIND_COUNT)
            index->columns[kind] = column;
    }
    index->offsets = cursor_skip(cursor, 4ULL * index->column_count * index->row_count);
    index->sizes = cursor_skip(cursor, 4ULL * index->column_count * index->row_count);
    return cursor->overrun ? "is truncated" : NULL;
}

static const char *check_rows(const struct unit_index *index, const struct dwarf_file *file)
{
    for (uint32_t slot = 0; slot < index->slot_count; slot++) {
        if (row_in_slot(index, slot) > index->row_count)
            return "refers to a row that it does not have";
    }
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT; kind++) {
        for (uint32_t row = 1; index->columns[kind] && row <= index->row_count; row++) {
            struct contribution part = contribution_of(index, row, kind);
            if (part.size
                && (!file->first[kind] || !range_fits(part.offset, part.size, file->first[kind]->size)))
                return format_text("leads outside %s", dwarf_section_name(kind, true));
        }
    }
    return NULL;
}

static void read_unit_index(struct package *package, struct unit_index *index, enum dwarf_kind kind)
{
    struct dwarf_file *file = &package->file;
    if (file->damage || !file->first[kind] || !file->first[kind]->size)
        return;
    struct cursor cursor = section_cursor(file, file->first[kind], 0);
    unsigned version = read_version(&cursor);
    const char *problem;
    if (version != GNU_PACKAGE_VERSION && version != STANDARD_PACKAGE_VERSION)
        problem = format_text("has version %u, not 2 or 5", version);
    else if (package->version && package->version != version)
        problem = "has another version than .debug_cu_index";
    else
        problem = read_tables(index, &cursor, version);
    if (!problem)
        problem = check_rows(index, file);
    if (problem)
        note_damage(file, "%s %s", dwarf_section_name(kind, true), problem);
    package->version = version;
}

bool read_package(struct package *package)
{
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT && !package->file.damage; kind++) {
        if (package->file.first[kind])
            load_dwarf_section(&package->file, package->file.first[kind]);
    }
    read_unit_index(package, &package->units, DWARF_CU_INDEX);
    read_unit_index(package, &package->types, DWARF_TU_INDEX);
    return !package->file.damage;
}

void open_packaged_unit(struct dwarf_file *file, const struct dwarf_file *skeleton,
                        const struct package *package, const struct unit_index *index, uint32_t row)
{
    struct dwarf_section parts[DWARF_KIND_COUNT];
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT; kind++) {
        const struct dwarf_section *whole = package->file.first[kind];
        parts[kind] = (struct dwarf_section){ .kind = kind, .is_loaded = true, .bytes = (const uint8_t *)"" };
        struct contribution part = contribution_of(index, row, kind);
        if (whole && (part.size || kind == DWARF_STR)) {
            parts[kind].bytes = whole->bytes + part.offset;
            parts[kind].size = kind == DWARF_STR ? whole->size : part.size;
        }
    }
    open_dwarf_parts(file, skeleton, parts, DWARF_KIND_COUNT);
}

/* The units of one .dwo file share their abbreviations. */
struct row_range types_packed_with(struct package *package, uint32_t row)
{
    size_t count = package->types.row_count;
    if (!package->types_by_abbreviations) {
        struct keyed *rows = NEW_ARRAY(struct keyed, count);
        for (uint32_t i = 0; i < count; i++)
            rows[i] = (struct keyed){ contribution_of(&package->types, i + 1, DWARF_ABBREV).offset, i + 1 };
        package->types_by_abbreviations = sort_by_key(rows, count);
    }
    const struct keyed *rows = package->types_by_abbreviations;
    uint64_t offset = contribution_of(&package->units, row, DWARF_ABBREV).offset;
    return (struct row_range){ rows + FIRST_NOT_BEFORE(i, 0, count, rows[i].key < offset),
                               rows + count_keys_up_to(rows, count, offset) };
}
