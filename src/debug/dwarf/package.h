/* A package (.dwp) holds many .dwo files. Its sections are theirs, end to end, and two indexes say which part
 * of each section belongs to each compilation unit or type unit. An index is a hash table that leads from a
 * unit's id to a row, and the row has an offset and a size for each section. */
#pragma once

#include "base/sort.h"
#include "debug/dwarf/file.h"

enum {
    GNU_PACKAGE_VERSION = 2, /* For DWARF 4. */
    STANDARD_PACKAGE_VERSION = 5,
    /* Columns have DW_SECT numbers from 1 to this. */
    LAST_SECTION_NUMBER = 8,
};

/* The section that has this DW_SECT number, or DWARF_KIND_COUNT. */
enum dwarf_kind packaged_kind(unsigned version, uint32_t number);

/* An id's first slot is given by its low bits. This is the slot to try when one is taken. */
static inline uint32_t next_package_slot(uint32_t slot, uint64_t id, uint32_t slot_count)
{
    return (slot + (uint32_t)(id >> 32 | 1)) & (slot_count - 1);
}

/* A zeroed index is empty. */
struct unit_index {
    bool big_endian;
    uint32_t column_count;
    uint32_t row_count;
    uint32_t slot_count;
    uint8_t columns[DWARF_KIND_COUNT]; /* Counted from 1; zero for a section that has none. */
    const uint8_t *ids;
    const uint8_t *rows;
    const uint8_t *offsets;
    const uint8_t *sizes;
};

struct package {
    struct dwarf_file file;
    unsigned version;
    struct unit_index units;
    struct unit_index types;
    const struct keyed *types_by_abbreviations; /* Their rows. Sorted at first use. */
};

struct contribution {
    uint64_t offset;
    uint64_t size;
};

static inline bool is_package(const struct dwarf_file *file)
{
    return file->first[DWARF_CU_INDEX] || file->first[DWARF_TU_INDEX];
}

/* Loads the sections of `package->file`, which must be open, and checks that every row lies within them.
 * Returns false after noting damage. */
bool read_package(struct package *package);

/* Rows count from 1. Both return zero if there is none. */
uint32_t find_index_row(const struct unit_index *index, uint64_t id);
uint32_t row_in_slot(const struct unit_index *index, uint32_t slot);

uint64_t id_in_slot(const struct unit_index *index, uint32_t slot);
struct contribution contribution_of(const struct unit_index *index, uint32_t row, enum dwarf_kind kind);

/* Makes `file` look like a .dwo file that holds only the unit in this row. */
void open_packaged_unit(struct dwarf_file *file, const struct dwarf_file *skeleton,
                        const struct package *package, const struct unit_index *index, uint32_t row);

struct row_range {
    const struct keyed *first;
    const struct keyed *end;
};

/* The rows of the type units that came from the same .dwo file as the compilation unit in this row. */
struct row_range types_packed_with(struct package *package, uint32_t row);
