/* A set of hashes, with which a thread skips what it has seen in earlier objects. Objects are handed out in
 * order, so the first object in the link to hold something is also the first on its thread, and is never
 * skipped. A zeroed set is empty. */
#pragma once

#include "base/numbers.h"

struct seen_set {
    uint64_t *slots;
    size_t count;
    unsigned bits;
};

/* Adds the hash, and returns whether it is new. */
bool is_first_sight(struct seen_set *set, uint64_t hash);

bool has_been_seen(const struct seen_set *set, uint64_t hash);

static inline void prefetch_sight(const struct seen_set *set, uint64_t hash)
{
    if (set->slots)
        __builtin_prefetch(&set->slots[hash >> (64 - set->bits)]);
}
