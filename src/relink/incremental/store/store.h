/* A file of records that point at each other. Each page has a digest, which is checked when the page is first
 * used, so reading and saving cost only what is touched. Damage makes the update give up. For one thread. */
#pragma once

#include "base/arena.h"
#include "base/vector.h"
#include "relink/incremental/store/folder.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Where a record is. Zero for none. */
typedef uint32_t handle;

enum {
    HANDLE_UNIT = 8 /* A handle counts in units of so many bytes. */
};

struct span {
    handle start;
    uint32_t size; /* In bytes. */
    uint32_t capacity;
};

/* A zeroed store is a new, empty one. */
struct store {
    VECTOR(struct store_page) pages;
    VECTOR(uint64_t) digests; /* By page. */
    uint64_t end;
    uint64_t room; /* Bytes after `end` that have memory already. */
    bool has_overflowed;
    bool is_created; /* See create_store. */
    int failure;     /* The errno of a write to that file, or zero. */
    bool may_change_in_place;
    int descriptor;
    handle root;
};

void open_store(struct store *store, const struct entry *entry);

/* Gives a new store its file at once, so that store_fill can write to it. False, with errno set, on failure.
 */
bool create_store(struct store *store, const struct entry *entry, mode_t mode);

/* Writes only the changed pages, if the store came from this entry. False, with errno set, on failure. */
bool save_store(struct store *store, const struct entry *entry, bool came_from_there, mode_t mode);

const void *store_read(struct store *store, handle place, size_t size);
void *store_change(struct store *store, handle place, size_t size);

/* Some of the items of a span. */
const void *store_read_items(struct store *store, struct span span, size_t first, size_t count,
                             size_t item_size);

/* Adds zeros, and returns them for filling. */
void *store_append(struct store *store, size_t size, handle *place);

/* Both leave pages alone that already hold these bytes. Several threads may call store_replace at once, if
 * none makes other calls meanwhile. */
void store_write(struct store *store, handle place, const void *bytes, size_t size);
void store_replace(struct store *store, struct span *span, const void *bytes, size_t size);

/* Fresh memory costs more than working out what goes into it, so the bulk of a new store never has any. The
 * first call sets whole pages aside, and the second writes some of them straight to the file. `bytes` has
 * room for the rest of its last page. Both are for any thread, like store_replace.
 *
 * Once filled, such pages can be read and changed like any others, but that is slow. */
handle store_reserve(struct store *store, size_t size);
void store_fill(struct store *store, handle place, void *bytes, size_t size);

struct span store_text(struct store *store, const char *text);

static inline const void *span_contents(struct store *store, struct span span)
{
    return span.size ? store_read(store, span.start, span.size) : NULL;
}

/* The vector gets a copy. */
#define LOAD_VECTOR(store, span, vector) \
    do { \
        (vector)->count = (vector)->capacity = (span).size / sizeof *(vector)->items; \
        (vector)->items = (span).size ? copy_of(span_contents(store, span), (span).size) : NULL; \
    } while (0)

#define SAVE_VECTOR(store, span, vector) \
    store_replace(store, span, (vector)->items, (vector)->count * sizeof *(vector)->items)
