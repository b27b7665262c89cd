/* The name table of .debug_names has a row for each distinct name, in the order of their hash buckets. */
#pragma once

#include "base/sort.h"
#include "debug/names/collect.h"

struct name_rows {
    size_t count;
    uint32_t bucket_count;
    /* The key is the bucket above the hash. The value is the string's object above its index there. */
    const struct keyed *sorted;
    const struct object_names *objects;
    const uint32_t *rows_by_id;
    const atomic_uint *ids_by_piece;
    /* The names that no object's .debug_str has. */
    const struct generator *added_strings;
    const uint64_t *added_offsets; /* By id. */
};

struct name_rows make_name_rows(const struct layout *layout, struct object_names *objects);

static inline uint32_t bucket_of_row(const struct name_rows *rows, size_t row)
{
    return rows->sorted[row].key >> 32;
}

static inline uint32_t hash_of_row(const struct name_rows *rows, size_t row)
{
    return (uint32_t)rows->sorted[row].key;
}

static inline const struct name_string *string_of_row(const struct name_rows *rows, size_t row)
{
    return &rows->objects[rows->sorted[row].value >> 32].strings[(uint32_t)rows->sorted[row].value];
}

static inline uint32_t row_of_entry(const struct name_rows *rows, const struct object_names *object,
                                    const struct name_entry *entry)
{
    return rows->rows_by_id[entry->is_piece ? atomic_load_explicit(&rows->ids_by_piece[entry->string],
                                                                   memory_order_relaxed)
                                            : object->strings[entry->string].id];
}
