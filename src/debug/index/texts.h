/* The texts of the gdb index. They are qualified names, which can make up a fifth of the output and are
 * mostly repeats of their scopes' names. So a text is only a link to its scope's text and its own last part,
 * and is not put together until it is written:
 *
 *     "std"  <-  "vector<long>"  <-  "size"      is std::vector<long>::size
 *                                <-  "begin"     is std::vector<long>::begin
 */
#pragma once

#include "base/intern.h"

struct index_text {
    const struct index_text *outer; /* NULL if there is only the tail. */
    struct intern_key tail;         /* Not copied. */
    uint32_t length;                /* Of the whole. */
    uint32_t hash;                  /* gdb's hash of the whole. */
};

struct index_text make_index_text(const struct index_text *outer, struct intern_key tail);

/* Writes `text->length` bytes, and no terminator. */
void write_index_text(const struct index_text *text, void *to);

const char *join_index_text(const struct index_text *text);

/* Gives equal texts one id, however they are cut into parts. Any number of threads may use it at once. The
 * ids depend on timing, so nothing that is written may be ordered by them. */
struct text_set {
    const struct index_text *_Atomic *slots;
    size_t id_limit;
};

struct text_set make_text_set(size_t most_texts);

enum {
    /* This many look-ups are done together, so that their cache misses overlap. */
    TEXT_BATCH = 64
};

void find_text_ids(const struct text_set *set, const struct index_text *const *texts, size_t count,
                   uint32_t *ids);
