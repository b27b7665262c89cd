#include "debug/index/texts.h"

#include "base/arena.h"
#include "debug/index/format.h"

static const char separator[] = { ':', ':' };

struct index_text make_index_text(const struct index_text *outer, struct intern_key tail)
{
    if (!outer)
        return (struct index_text){ NULL, tail, tail.length, continue_index_hash(0, tail) };
    uint32_t hash = continue_index_hash(outer->hash, (struct intern_key){ separator, sizeof separator });
    return (struct index_text){ outer, tail, outer->length + sizeof separator + tail.length,
                                continue_index_hash(hash, tail) };
}

void write_index_text(const struct index_text *text, void *to)
{
    for (; text; text = text->outer) {
        char *tail = (char *)to + text->length - text->tail.length;
        memcpy(tail, text->tail.text, text->tail.length);
        if (text->outer)
            memcpy(tail - sizeof separator, separator, sizeof separator);
    }
}

const char *join_index_text(const struct index_text *text)
{
    char *joined = allocate((size_t)text->length + 1);
    write_index_text(text, joined);
    return joined;
}

static bool are_equal(const struct index_text *left, const struct index_text *right)
{
    if (left == right)
        return true;
    if (!left || !right || left->hash != right->hash || left->length != right->length)
        return false;
    if (left->tail.length != right->tail.length)
        return memcmp(join_index_text(left), join_index_text(right), left->length) == 0;
    return (left->tail.text == right->tail.text
            || memcmp(left->tail.text, right->tail.text, left->tail.length) == 0)
           && are_equal(left->outer, right->outer);
}

struct text_set make_text_set(size_t most_texts)
{
    size_t slot_count = 2 * most_texts + 1;
    return (struct text_set){ NEW_ARRAY(const struct index_text *_Atomic, slot_count), slot_count };
}

/* A text's id is the number of its slot. */
static uint32_t find_or_add(const struct text_set *set, const struct index_text *text, size_t slot)
{
    for (;; slot = slot + 1 < set->id_limit ? slot + 1 : 0) {
        const struct index_text *holder = atomic_load_explicit(&set->slots[slot], memory_order_relaxed);
        if ((!holder && atomic_compare_exchange_strong(&set->slots[slot], &holder, text))
            || are_equal(holder, text))
            return slot;
    }
}

void find_text_ids(const struct text_set *set, const struct index_text *const *texts, size_t count,
                   uint32_t *ids)
{
    /* gdb's hashes of similar names are close together, and the factor spreads them. */
    for (size_t i = 0; i < count; i++)
        ids[i] = (uint64_t)(texts[i]->hash * 0x9e3779b1U) * set->id_limit >> 32;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(atomic_load_explicit(&set->slots[ids[i]], memory_order_relaxed));
    for (size_t i = 0; i < count; i++)
        ids[i] = find_or_add(set, texts[i], ids[i]);
}
