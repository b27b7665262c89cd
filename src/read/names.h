/* The table of global names. Once a name has been read, it is known by its id and is never hashed again. */
#pragma once

#include "base/intern.h"
#include "base/text.h"
#include "options/options.h"

struct names {
    struct intern_table *table;
    /* For --wrap: by name id, the id that a reference really means, or zero. Only the lowest ids have
     * entries. */
    uint32_t *redirections;
    uint32_t redirection_count;
};

void names_create(struct names *names, const struct options *options, uint64_t expected);

/* Returns the name's length, and finds out in the same pass whether it holds an '@'. */
static inline size_t measure_name(const char *name, bool *has_version)
{
    const char *end = strchrnul(name, '@');
    *has_version = *end;
    return end - name + (*end ? strlen(end) : 0);
}

/* The part of a symbol's name that identifies it: a default version, "@@V", is left out. */
static inline struct intern_key name_key(const char *name, size_t length, bool has_version)
{
    const char *at = has_version ? memchr(name, '@', length) : NULL;
    return (struct intern_key){ name, at && at[1] == '@' ? (size_t)(at - name) : length };
}

static inline uint32_t name_id(const struct names *names, const char *name)
{
    struct intern_key key = name_key(name, strlen(name), true);
    return intern(names->table, key.text, key.length);
}

/* Zero if no input has the name. */
static inline uint32_t find_name(const struct names *names, const char *name)
{
    struct intern_key key = name_key(name, strlen(name), true);
    return intern_find(names->table, key.text, key.length);
}

/* Collects names to be looked up together. Each id is stored at its destination by the next flush at the
 * latest. */
struct name_batch {
    struct intern_table *table;
    size_t count;
    struct intern_key keys[INTERN_BATCH];
    uint32_t *destinations[INTERN_BATCH];
};

void name_batch_flush(struct name_batch *batch);

static inline void name_batch_add(struct name_batch *batch, struct intern_key key, uint32_t *id)
{
    batch->keys[batch->count] = key;
    batch->destinations[batch->count++] = id;
    if (batch->count == INTERN_BATCH)
        name_batch_flush(batch);
}
