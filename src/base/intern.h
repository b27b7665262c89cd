/* Gives each distinct byte string a 32-bit id. Any number of threads may add strings at once.
 * The ids depend on timing, so nothing that is written may be ordered by them. */
#pragma once

#include "base/numbers.h"

#include <stdatomic.h>

enum {
    INTERN_PAGE_BITS = 10,
    INTERN_PAGE_SIZE = 1 << INTERN_PAGE_BITS,
    /* This many look-ups are done together, so that their cache misses overlap. */
    INTERN_BATCH = 32,
};

struct interned {
    const char *text; /* Not copied. NULL for an id that is not in use, such as 0. */
    uint32_t length;
    uint32_t hash;
    uint32_t next;
    atomic_uint note; /* For the table's user; starts as zero. */
};

struct intern_key {
    const char *text;
    uint32_t length;
};

struct intern_table {
    atomic_uint *buckets;
    uint32_t bucket_mask;
    uint32_t page_limit;
    struct interned **pages;
    struct intern_cursor *cursors;
    atomic_uint page_count;
};

/* More strings than `expected` only slow the table down, but more than `limit` are a fatal error. */
struct intern_table *intern_table_create(uint64_t expected, uint64_t limit);

/* Raises `expected`. No other thread may use the table meanwhile. */
void intern_table_reserve(struct intern_table *table, uint64_t expected);

/* Interns up to INTERN_BATCH keys. Equal strings of different `kind` get different ids. */
void intern_batch(struct intern_table *table, const struct intern_key *keys, size_t count, uint32_t kind,
                  uint32_t *ids);

/* Both are for strings of kind 0. intern adds a string that is absent, while intern_find returns 0 for it. */
uint32_t intern(struct intern_table *table, const char *text, size_t length);
uint32_t intern_find(const struct intern_table *table, const char *text, size_t length);

static inline struct interned *interned_at(const struct intern_table *table, uint32_t id)
{
    return &table->pages[id >> INTERN_PAGE_BITS][id % INTERN_PAGE_SIZE];
}

/* All ids are below this. */
static inline uint32_t intern_id_limit(const struct intern_table *table)
{
    return table->page_count * INTERN_PAGE_SIZE;
}

/* Chooses one owner for something, whatever the timing: the lowest number that is offered wins. Returns true
 * if `owner` is the lowest so far. The note holds the complement, so that zero means no owner. */
static inline bool offer_to_own(atomic_uint *note, uint32_t owner)
{
    uint32_t best = atomic_load_explicit(note, memory_order_relaxed);
    while (best < ~owner) {
        if (atomic_compare_exchange_weak(note, &best, ~owner))
            return true;
    }
    return false;
}

static inline bool offer_owner(struct interned *string, uint32_t owner)
{
    return offer_to_own(&string->note, owner);
}

static inline uint32_t lowest_owner(const struct interned *string)
{
    return ~atomic_load_explicit(&string->note, memory_order_relaxed);
}
