/* A table in which threads offer records, and which keeps the first record for each key. An order among the
 * records says which is first, so the outcome does not depend on timing. A record starts with its key, which
 * is a digest. */
#pragma once

#include "base/arena.h"
#include "base/numbers.h"
#include "debug/compact/digest.h"

#include <stdatomic.h>

typedef _Atomic(void *) claim;

struct claims {
    claim *slots;
    size_t capacity;
};

typedef bool claim_order(const void *record, const void *other);

/* No more than `limit` different keys may be offered. */
static inline struct claims create_claims(size_t limit)
{
    size_t capacity = limit + limit / 4 + 1;
    return (struct claims){ NEW_ARRAY(claim, capacity), capacity };
}

static inline claim *first_slot(const struct claims *claims, struct digest key)
{
    return &claims->slots[(key.low >> 32) * claims->capacity >> 32];
}

static inline claim *next_slot(const struct claims *claims, claim *slot)
{
    return slot + 1 == claims->slots + claims->capacity ? claims->slots : slot + 1;
}

static inline struct digest key_of_record(const void *record)
{
    return *(const struct digest *)record;
}

/* Returns the slot that holds the first record with this key. */
SPECIALIZED claim *offer_claim(const struct claims *claims, void *record, claim_order *precedes)
{
    claim *slot = first_slot(claims, key_of_record(record));
    for (void *holder = *slot;;) {
        if (holder && !digests_equal(key_of_record(holder), key_of_record(record))) {
            slot = next_slot(claims, slot);
            holder = *slot;
        } else if ((holder && !precedes(record, holder))
                   || atomic_compare_exchange_weak(slot, &holder, record)) {
            return slot;
        }
    }
}

/* NULL if no record has this key. */
static inline void *find_claim(const struct claims *claims, struct digest key)
{
    claim *slot = first_slot(claims, key);
    while (*slot && !digests_equal(key_of_record(*slot), key))
        slot = next_slot(claims, slot);
    return *slot;
}
