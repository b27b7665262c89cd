#include "base/key_index.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/intern.h"
#include "base/scheduler.h"

#include <string.h>

enum {
    KEYS_PER_TASK = 2048
};

/* Equal bytes of different kinds get different hashes, so the kind need not be stored. */
struct hashed_key hash_key(const void *bytes, size_t size, uint32_t kind)
{
    return (struct hashed_key){ bytes, size, (uint32_t)hash_bytes(bytes, size) + kind };
}

static bool are_equal(struct hashed_key left, struct hashed_key right)
{
    return left.hash == right.hash && left.size == right.size
           && (left.bytes == right.bytes || memcmp(left.bytes, right.bytes, left.size) == 0);
}

static void add_key(const struct key_index *index, uint32_t number)
{
    struct hashed_key key = index->keys[number];
    for (size_t i = key.hash;; i++) {
        atomic_uint *slot = &index->slots[i & index->slot_mask];
        uint32_t held = *slot;
        if (!held && atomic_compare_exchange_strong(slot, &held, ~number))
            return;
        if (are_equal(index->keys[~held], key)) {
            offer_to_own(slot, number);
            return;
        }
    }
}

static void add_keys(void *context, size_t begin, size_t end)
{
    const struct key_index *index = context;
    for (size_t i = begin; i < end; i++) {
        if (index->keys[i].bytes)
            add_key(index, i);
    }
}

struct key_index index_keys(const struct hashed_key *keys, size_t count)
{
    size_t slot_count = 1ULL << log2_ceiling(count + count / 2 + 1);
    struct key_index index = { keys, NEW_ARRAY(atomic_uint, slot_count), slot_count - 1 };
    parallel_for_ranges(count, KEYS_PER_TASK, add_keys, &index);
    return index;
}

uint32_t find_first_key(const struct key_index *index, struct hashed_key key)
{
    for (size_t i = key.hash; index->slots && key.bytes; i++) {
        uint32_t number = ~atomic_load_explicit(&index->slots[i & index->slot_mask], memory_order_relaxed);
        if (number == NO_KEY || are_equal(index->keys[number], key))
            return number;
    }
    return NO_KEY;
}
