#include "relink/incremental/update/pairing.h"

#include "base/hash.h"
#include "base/sort.h"

struct pairing start_pairing(uint32_t old_count, uint32_t new_count)
{
    struct pairing pairing = { old_count, new_count, NEW_ARRAY(uint32_t, new_count),
                               NEW_ARRAY(bool, old_count) };
    for (uint32_t i = 0; i < new_count; i++)
        pairing.partners[i] = NONE;
    return pairing;
}

static void pair(struct pairing *pairing, uint32_t old, uint32_t new)
{
    pairing->partners[new] = old;
    pairing->is_taken[old] = true;
}

void pair_by_key(struct pairing *pairing, pairing_key *old_key, pairing_key *new_key, void *context)
{
    VECTOR(struct keyed) olds = { 0 };
    VECTOR(struct keyed) news = { 0 };
    for (uint32_t i = 0; i < pairing->old_count; i++) {
        uint64_t key = pairing->is_taken[i] ? 0 : old_key(context, i);
        if (key)
            PUSH(&olds, (struct keyed){ key, i });
    }
    for (uint32_t i = 0; olds.count && i < pairing->new_count; i++) {
        if (pairing->partners[i] == NONE)
            PUSH(&news, (struct keyed){ new_key(context, i), i });
    }
    olds.items = sort_by_key(olds.items, olds.count);
    news.items = sort_by_key(news.items, news.count);
    size_t next = 0;
    FOR_EACH(new, &news) {
        while (next < olds.count && olds.items[next].key < new->key)
            next++;
        if (next < olds.count && olds.items[next].key == new->key)
            pair(pairing, olds.items[next++].value, new->value);
    }
}

void pair_by_order(struct pairing *pairing)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < pairing->new_count; i++) {
        if (pairing->partners[i] == NONE && next < pairing->old_count && !pairing->is_taken[next])
            pair(pairing, next, i);
        if (pairing->partners[i] != NONE)
            next = pairing->partners[i] + 1;
    }
}

bool is_identity(const struct pairing *pairing)
{
    for (uint32_t i = 0; i < pairing->new_count; i++) {
        if (pairing->partners[i] != i)
            return false;
    }
    return pairing->old_count == pairing->new_count;
}

uint64_t key_of_text(const char *text)
{
    return text ? hash_bytes(text, strlen(text)) : 0;
}
