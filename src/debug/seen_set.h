/* A set of hashes, with which one thread passes over what it has met in earlier objects. Objects are
 * handed out in order, so whichever is first of all to hold something is first for its thread too.
 * A zeroed set is empty. */
#pragma once

#include "base/numbers.h"

struct seen_set {
    uint64_t *slots;
    size_t count;
    unsigned bits;
};

/* Adds the hash, and returns whether it is new. */
bool is_first_sight(struct seen_set *set, uint64_t hash);

static inline void prefetch_sight(const struct seen_set *set, uint64_t hash)
{
    if (set->slots)
        __builtin_prefetch(&set->slots[hash >> (64 - set->bits)]);
}
