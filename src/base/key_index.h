/* A hash table over an array of keys, which all threads build together. It finds the first of equal keys, so
 * its answers do not depend on timing. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NO_KEY = UINT32_MAX
};

struct hashed_key {
    const void *bytes; /* Not copied. A key without them is left out of the table. */
    uint32_t size;
    uint32_t hash;
};

/* Keys of different `kind` are not equal. */
struct hashed_key hash_key(const void *bytes, size_t size, uint32_t kind);

/* A zeroed one is empty. */
struct key_index {
    const struct hashed_key *keys;
    atomic_uint *slots; /* Each holds an index into `keys`, as offer_to_own keeps it. */
    size_t slot_mask;
};

struct key_index index_keys(const struct hashed_key *keys, size_t count);

/* Returns the index of the first key that equals this one, or NO_KEY. */
uint32_t find_first_key(const struct key_index *index, struct hashed_key key);
