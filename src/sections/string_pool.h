/* The string pool holds one copy of each distinct piece of the merged sections, and gives it a small id. Any
 * number of threads may add at once. The ids depend on timing, so no output may be ordered by them.
 *
 * Debug strings are nearly all repeats. So, unlike base/intern.h, the pool stores the text in its entry. A
 * comparison then stays in the cache, and the input's pages can be released. */
#pragma once

#include "base/numbers.h"

#include <stdatomic.h>

enum {
    POOL_PAGE_SIZE = 1024,
    /* The more strings come at once, the better they can be grouped by length. */
    POOL_BATCH = 1024,
    /* Sections are best added in growing waves, with a call of pool_expect before each. */
    FIRST_WAVE_SIZE = 4 * MIB,
    WAVE_GROWTH = 3,
};

struct pooled {
    struct pooled *_Atomic next;
    uint32_t hash;
    uint32_t length;
    uint32_t id;
    char text[];
};

struct string_pool {
    struct pooled *_Atomic *buckets;
    uint32_t bucket_mask;
    uint32_t page_limit;
    struct pooled ***pages;
    struct pool_cursor *cursors;
    atomic_uint page_count;
    /* The id limit at the last call of pool_expect, and that call's argument. */
    uint32_t earlier_id_limit;
    uint64_t expected_bytes;
};

/* `byte_limit` bounds the total size of the sections that will be added. */
struct string_pool *pool_create(uint64_t byte_limit);

/* Makes room for the new strings that this many more bytes are likely to hold. A wrong guess only costs time.
 * No other thread may use the pool meanwhile. */
void pool_expect(struct string_pool *pool, uint64_t bytes);

/* Strings that lie end to end: string i is at `text + bounds[i]`, up to `text + bounds[i + 1]`. */
struct string_batch {
    const uint8_t *text;
    const uint32_t *bounds;
    uint32_t count; /* Up to POOL_BATCH. */
    uint32_t kind;  /* Equal strings of different kinds get different ids. */
};

void pool_add(struct string_pool *pool, const struct string_batch *batch, uint32_t *ids);

/* NULL for an id that is not in use, such as 0. */
static inline const struct pooled *pooled_at(const struct string_pool *pool, uint32_t id)
{
    return pool->pages[id / POOL_PAGE_SIZE][id % POOL_PAGE_SIZE];
}

/* All ids are below this. */
static inline uint32_t pool_id_limit(const struct string_pool *pool)
{
    return pool->page_count * POOL_PAGE_SIZE;
}
