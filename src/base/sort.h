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
