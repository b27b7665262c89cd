/* Stable sorting by an integer key, in time proportional to the count. */
#pragma once

#include "base/search.h"

#include <stddef.h>
#include <stdint.h>

struct keyed {
    uint64_t key;
    uint64_t value;
};

/* Returns the sorted items. That is either `items` itself or a new array, in which case `items` is
 * scrambled. */
struct keyed *sort_by_key(struct keyed *items, size_t count);

/* Counts the items whose key is at most `key`. They must be sorted. */
static inline size_t count_keys_up_to(const struct keyed *items, size_t count, uint64_t key)
{
    return FIRST_NOT_BEFORE(i, 0, count, items[i].key <= key);
}
