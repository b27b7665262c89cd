/* A lock-free hash table. Each bucket is a linked list that only ever gains entries at its head, so a single
 * compare-and-swap inserts, and a reader never sees an entry move or go.
 *
 * Suppose that threads 1 and 2 both add "main", to a bucket that holds only "exit":
 *
 *     both      search the list, find no "main", and fill in an entry whose `next` is "exit"
 *     thread 1  swaps the head from "exit" to its entry, and returns that entry's id
 *     thread 2  fails to swap, searches just the entries before "exit", and returns thread 1's id
 *
 * Thread 2 uses its spare entry for its next string. An id is the number of an entry, and each thread takes
 * its entries from a page of its own, so making ids needs no lock either. */
#include "base/intern.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/hash.h"
#include "base/scheduler.h"

#include <string.h>

enum {
    MAX_STRINGS = 1 << 28
};

struct intern_cursor {
    uint32_t next_id;
    char rest_of_cache_line[CACHE_LINE - sizeof(uint32_t)];
};

static void relink_page(void *context, size_t page)
{
    const struct intern_table *table = context;
    for (uint32_t id = page * INTERN_PAGE_SIZE; id < (page + 1) * INTERN_PAGE_SIZE; id++) {
        struct interned *entry = interned_at(table, id);
        if (entry->text)
            entry->next = atomic_exchange_explicit(&table->buckets[entry->hash & table->bucket_mask], id,
                                                   memory_order_relaxed);
    }
}

void intern_table_reserve(struct intern_table *table, uint64_t expected)
{
    uint32_t bucket_count = 1U << log2_ceiling(MIN(2 * expected + 256, MAX_STRINGS));
    if (bucket_count <= table->bucket_mask + 1)
        return;
    table->buckets = NEW_ARRAY(atomic_uint, bucket_count);
    table->bucket_mask = bucket_count - 1;
    parallel_for(table->page_count, relink_page, table);
}

static uint32_t take_page(struct intern_table *table)
{
    uint32_t page = table->page_count++;
    if (page >= table->page_limit)
        fatal("too many distinct names or strings; the limit is %d", MAX_STRINGS);
    table->pages[page] = NEW_ARRAY(struct interned, INTERN_PAGE_SIZE);
    return MAX(page * INTERN_PAGE_SIZE, 1);
}

struct intern_table *intern_table_create(uint64_t expected, uint64_t limit)
{
    struct intern_table *table = NEW(struct intern_table);
    table->page_limit = MIN(limit, MAX_STRINGS) / INTERN_PAGE_SIZE + MAX_THREADS + 1;
    table->pages = allocate_sparse(table->page_limit * sizeof(struct interned *));
    table->cursors = NEW_ARRAY(struct intern_cursor, MAX_THREADS);
    intern_table_reserve(table, expected);
    /* Id 0 means "not found". Arrays by id must keep a blank entry for it, even if the table stays empty. */
    table->cursors[thread_number()].next_id = take_page(table);
    return table;
}

/* Multiplying by an odd number is one-to-one. So if two keys have equal text and equal hashes, their kinds
 * are equal too, and the kind need not be stored. */
static uint32_t hash_of(struct intern_key key, uint32_t kind)
{
    return (uint32_t)hash_bytes(key.text, key.length) + kind * 0x9e3779b1U;
}

static uint32_t search_chain(const struct intern_table *table, uint32_t first, uint32_t end,
                             struct intern_key key, uint32_t hash)
{
    for (uint32_t id = first; id != end;) {
        const struct interned *entry = interned_at(table, id);
        if (entry->hash == hash && entry->length == key.length
            && memcmp(entry->text, key.text, key.length) == 0)
            return id;
        id = entry->next;
    }
    return 0;
}

static uint32_t insert(struct intern_table *table, struct intern_cursor *cursor, struct intern_key key,
                       uint32_t hash)
{
    atomic_uint *bucket = &table->buckets[hash & table->bucket_mask];
    uint32_t head = atomic_load_explicit(bucket, memory_order_acquire);
    for (uint32_t searched = 0;;) {
        uint32_t found = search_chain(table, head, searched, key, hash);
        if (found)
            return found;
        if (cursor->next_id % INTERN_PAGE_SIZE == 0)
            cursor->next_id = take_page(table);
        struct interned *entry = interned_at(table, cursor->next_id);
        *entry = (struct interned){ .text = key.text, .length = key.length, .hash = hash, .next = head };
        searched = head;
        if (atomic_compare_exchange_strong(bucket, &head, cursor->next_id))
            return cursor->next_id++;
        entry->text = NULL;
    }
}

void intern_batch(struct intern_table *table, const struct intern_key *keys, size_t count, uint32_t kind,
                  uint32_t *ids)
{
    /* A look-up misses the cache three times: on the bucket, the entry and the text. Each of the first three
     * loops prefetches one of these for the whole batch. */
    uint32_t hashes[INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(keys[i], kind);
        __builtin_prefetch(&table->buckets[hashes[i] & table->bucket_mask]);
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = atomic_load_explicit(&table->buckets[hashes[i] & table->bucket_mask], memory_order_acquire);
        if (ids[i])
            __builtin_prefetch(interned_at(table, ids[i]));
    }
    for (size_t i = 0; i < count; i++) {
        if (!ids[i])
            continue;
        const struct interned *entry = interned_at(table, ids[i]);
        if (entry->hash == hashes[i]) {
            __builtin_prefetch(entry->text);
            __builtin_prefetch(entry->text + entry->length);
        } else if (entry->next) {
            __builtin_prefetch(interned_at(table, entry->next));
        }
    }
    struct intern_cursor *cursor = &table->cursors[thread_number()];
    for (size_t i = 0; i < count; i++)
        ids[i] = insert(table, cursor, keys[i], hashes[i]);
}

uint32_t intern(struct intern_table *table, const char *text, size_t length)
{
    struct intern_key key = { text, length };
    return insert(table, &table->cursors[thread_number()], key, hash_of(key, 0));
}

uint32_t intern_find(const struct intern_table *table, const char *text, size_t length)
{
    struct intern_key key = { text, length };
    uint32_t hash = hash_of(key, 0);
    return search_chain(table, table->buckets[hash & table->bucket_mask], 0, key, hash);
}
