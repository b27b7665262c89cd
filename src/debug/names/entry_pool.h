/* The entry pool of .debug_names holds each row's entries, and the abbreviations say how to read them. */
#pragma once

#include "debug/names/rows.h"

struct entry_pool {
    const struct generator *abbreviations;
    const struct generator *entries; /* Part N holds those of the rows from N * RECORDS_PER_PART on. */
    const uint64_t *row_offsets;     /* Where each row's entries start, within their part. */
};

/* The units must have their numbers. `unit_counts` says how many there are of each class. */
struct entry_pool plan_entry_pool(const struct layout *layout, const struct name_rows *rows,
                                  const uint32_t *unit_counts);

static inline uint64_t entries_offset(const struct entry_pool *pool, size_t row)
{
    return pool->entries->part_offsets[row / RECORDS_PER_PART] + pool->row_offsets[row];
}
