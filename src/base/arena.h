/* Memory that lasts as long as the process. Any thread may allocate; nothing is freed. */
#pragma once

#include <stddef.h>

/* Zeroed, and aligned for any scalar. Running out of memory ends the link with an error. */
void *allocate(size_t size) __attribute__((malloc, returns_nonnull));
void *allocate_array(size_t count, size_t item_size) __attribute__((malloc, returns_nonnull));
void *copy_of(const void *bytes, size_t size) __attribute__((returns_nonnull));

/* For an array that will be used in full, perhaps by many threads at once. Its pages are faulted in now. */
void *allocate_table(size_t count, size_t item_size) __attribute__((malloc, returns_nonnull));

/* For a large table of which little may be used: it costs only the small pages that are touched. */
void *allocate_sparse(size_t size) __attribute__((malloc, returns_nonnull));

/* For a child after fork, before it has threads. Its parent's huge page would be copied in small pieces. */
void leave_inherited_pages(void);

#define NEW(type) ((type *)allocate(sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)allocate_table(count, sizeof(type)))

/* A buffer that one thread uses again and again, so that it stays in the cache. */
struct scratch {
    void *bytes;
    size_t capacity;
};

/* Returns room for `size` bytes, not zeroed. It is valid until the next call with this scratch buffer. */
void *scratch_reserve(struct scratch *scratch, size_t size) __attribute__((returns_nonnull));
