/* A lock-free hash table with chaining. An entry is added at the tail of its chain, with one
 * compare-and-swap. So the earliest strings, which come from common headers and are looked up most, stay at
 * the front. */
#include "sections/string_pool.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/hash.h"
#include "base/scheduler.h"

#include <stdalign.h>
#include <string.h>

enum {
    MAX_STRINGS = 1 << 28,
    /* The bounds of the guess at how many bytes of input bring one new string. */
    FEWEST_BYTES_PER_STRING = 32,
    MOST_BYTES_PER_STRING = 512,
    TEXT_CHUNK_SIZE = 16 * KIB,
    LENGTH_CLASSES = 20,
    /* A look-up has three steps: hash, prefetch and compare. They run this many strings apart, so that cache
     * misses overlap. */
    STEP_DISTANCE = 16,
};

struct pool_cursor {
    uint32_t next_id;
    size_t room;
    char *next_byte;
    char separation[CACHE_LINE];
};

struct string_pool *pool_create(uint64_t byte_limit)
{
    struct string_pool *pool = NEW(struct string_pool);
    pool->page_limit = MIN(byte_limit, MAX_STRINGS) / POOL_PAGE_SIZE + MAX_THREADS + 1;
    pool->pages = allocate_sparse(pool->page_limit * sizeof *pool->pages);
    pool->cursors = NEW_ARRAY(struct pool_cursor, MAX_THREADS);
    return pool;
}

/* Moves a page's entries into the new buckets. The latest go first, so that the earliest end up at the front
 * again. */
static void relink_page(void *context, size_t pages_from_end)
{
    const struct string_pool *pool = context;
    struct pooled **page = pool->pages[pool->page_count - 1 - pages_from_end];
    for (size_t i = POOL_PAGE_SIZE; i-- > 0;) {
        if (i >= STEP_DISTANCE)
            __builtin_prefetch(page[i - STEP_DISTANCE]);
        if (!page[i])
            continue;
        struct pooled *next = atomic_exchange_explicit(&pool->buckets[page[i]->hash & pool->bucket_mask],
                                                       page[i], memory_order_relaxed);
        atomic_store_explicit(&page[i]->next, next, memory_order_relaxed);
    }
}

void pool_expect(struct string_pool *pool, uint64_t bytes)
{
    uint32_t count = pool_id_limit(pool);
    uint64_t bytes_per_string = pool->expected_bytes / (count - pool->earlier_id_limit + 1);
    bytes_per_string = MIN(MAX(bytes_per_string, FEWEST_BYTES_PER_STRING), MOST_BYTES_PER_STRING);
    pool->earlier_id_limit = count;
    pool->expected_bytes = bytes;

    uint64_t expected = count + bytes / bytes_per_string + 1;
    if (expected <= pool->bucket_mask)
        return;
    uint32_t bucket_count = 1U << log2_ceiling(MIN(2 * expected + 64, MAX_STRINGS));
    if (bucket_count == pool->bucket_mask + 1)
        return;
    pool->buckets = NEW_ARRAY(struct pooled * _Atomic, bucket_count);
    pool->bucket_mask = bucket_count - 1;
    parallel_for(pool->page_count, relink_page, pool);
}

static uint32_t take_page(struct string_pool *pool)
{
    uint32_t page = pool->page_count++;
    if (page >= pool->page_limit)
        fatal("too many distinct merged strings; the limit is %d", MAX_STRINGS);
    pool->pages[page] = NEW_ARRAY(struct pooled *, POOL_PAGE_SIZE);
    return MAX(page * POOL_PAGE_SIZE, 1);
}

struct look_up {
    const uint8_t *text;
    uint32_t length;
    uint32_t hash;
};

static bool matches(const struct pooled *entry, struct look_up key)
{
    return entry->hash == key.hash && entry->length == key.length
           && memcmp(entry->text, key.text, key.length) == 0;
}

/* Adds the string at `link`, the end of its chain, and returns its id. If another thread adds the same string
 * first, returns that one's id. */
static uint32_t append(struct string_pool *pool, struct pooled *_Atomic *link, struct look_up key)
{
    struct pool_cursor *cursor = &pool->cursors[thread_number()];
    size_t size = align_up(offsetof(struct pooled, text) + key.length, alignof(struct pooled));
    if (cursor->room < size) {
        cursor->room = MAX(size, TEXT_CHUNK_SIZE);
        cursor->next_byte = allocate(cursor->room);
    }
    if (cursor->next_id % POOL_PAGE_SIZE == 0)
        cursor->next_id = take_page(pool);
    struct pooled *entry = (struct pooled *)cursor->next_byte;
    atomic_init(&entry->next, NULL); /* The space may hold the text of an entry that lost its race. */
    entry->hash = key.hash;
    entry->length = key.length;
    entry->id = cursor->next_id;
    memcpy(entry->text, key.text, key.length);
    for (struct pooled *rival = NULL; !atomic_compare_exchange_strong(link, &rival, entry); rival = NULL) {
        if (matches(rival, key))
            return rival->id;
        link = &rival->next;
    }
    cursor->next_byte += size;
    cursor->room -= size;
    /* The next compare-and-swap has to wait for the stores to this space. */
    prefetch_range(cursor->next_byte, 4 * CACHE_LINE);
    pool->pages[entry->id / POOL_PAGE_SIZE][entry->id % POOL_PAGE_SIZE] = entry;
    return cursor->next_id++;
}

static uint32_t find_or_add(struct string_pool *pool, struct look_up key)
{
    struct pooled *_Atomic *link = &pool->buckets[key.hash & pool->bucket_mask];
    for (struct pooled *entry; (entry = atomic_load_explicit(link, memory_order_acquire));
         link = &entry->next) {
        if (matches(entry, key))
            return entry->id;
    }
    return append(pool, link, key);
}

/* Hashing and comparing branch on the length. Strings of one class take the same branches. */
static unsigned length_class(uint32_t length)
{
    return MIN((length - 1) / 16 + (length > 3) + (length > 8), LENGTH_CLASSES - 1);
}

/* Sorts the batch by length class. Otherwise mispredicted branches would cost more than all the rest of a
 * look-up. */
static void order_by_length(const struct string_batch *batch, uint16_t *order)
{
    const uint32_t count = batch->count;
    uint8_t classes[POOL_BATCH];
    uint16_t ranks[POOL_BATCH];
    uint32_t sizes[LENGTH_CLASSES] = { 0 };
    uint32_t firsts[LENGTH_CLASSES] = { 0 };
    /* These are separate loops because, in one, each step would wait for the store of the step before. */
    for (uint32_t i = 0; i < count; i++)
        classes[i] = length_class(batch->bounds[i + 1] - batch->bounds[i]);
    for (uint32_t i = 0; i < count; i++)
        ranks[i] = sizes[classes[i]]++;
    for (size_t i = 1; i < LENGTH_CLASSES; i++)
        firsts[i] = firsts[i - 1] + sizes[i - 1];
    for (uint32_t i = 0; i < count; i++)
        ranks[i] += firsts[classes[i]];
    for (uint32_t i = 0; i < count; i++)
        order[ranks[i]] = i;
}

static struct look_up make_key(const struct string_batch *batch, uint32_t index)
{
    const uint8_t *text = batch->text + batch->bounds[index];
    uint32_t length = batch->bounds[index + 1] - batch->bounds[index];
    /* Multiplying by an odd number is one-to-one. So if two entries have the same text and hash, they have
     * the same kind. */
    return (struct look_up){ text, length, hash_bytes(text, length) + batch->kind * 0x9e3779b1U };
}

SPECIALIZED void prefetch_entry(const struct string_pool *pool, struct look_up key)
{
    uintptr_t entry =
        (uintptr_t)atomic_load_explicit(&pool->buckets[key.hash & pool->bucket_mask], memory_order_relaxed);
    uintptr_t size = offsetof(struct pooled, text) + key.length;
    __builtin_prefetch((const void *)entry);
    __builtin_prefetch((const void *)(entry + size / 2));
    __builtin_prefetch((const void *)(entry + size - 1));
}

void pool_add(struct string_pool *pool, const struct string_batch *batch, uint32_t *ids)
{
    uint16_t order[POOL_BATCH];
    struct look_up keys[4 * STEP_DISTANCE]; /* A ring buffer. */
    const uint32_t count = batch->count;
    order_by_length(batch, order);
    for (uint32_t i = 0; i < count + 2 * STEP_DISTANCE; i++) {
        if (i < count) {
            struct look_up key = keys[i % ARRAY_LENGTH(keys)] = make_key(batch, order[i]);
            __builtin_prefetch(&pool->buckets[key.hash & pool->bucket_mask]);
        }
        if (i - STEP_DISTANCE < count)
            prefetch_entry(pool, keys[(i - STEP_DISTANCE) % ARRAY_LENGTH(keys)]);
        uint32_t oldest = i - 2 * STEP_DISTANCE;
        if (oldest < count)
            ids[order[oldest]] = find_or_add(pool, keys[oldest % ARRAY_LENGTH(keys)]);
    }
}
