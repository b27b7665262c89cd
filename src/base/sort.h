/* Stable sorting by an integer key, in time proportional to the count. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct keyed {
    uint64_t key;
    uint64_t value;
};

/* Returns the sorted items: either `items` or a new array, leaving `items` in disorder. */
struct keyed *sort_by_key(struct keyed *items, size_t count);

/* In sorted items: how many have a key of at most `key`. */
static inline size_t count_keys_up_to(const struct keyed *items, size_t count, uint64_t key)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (items[middle].key <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
