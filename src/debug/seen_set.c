#include "debug/seen_set.h"

#include "base/arena.h"

enum {
    INITIAL_BITS = 10
};

/* Zero marks a free slot, so `hash` must not be zero. */
static uint64_t *find_slot(const struct seen_set *set, uint64_t hash)
{
    size_t mask = ((size_t)1 << set->bits) - 1;
    size_t place = hash >> (64 - set->bits);
    while (set->slots[place] && set->slots[place] != hash)
        place = (place + 1) & mask;
    return &set->slots[place];
}

static void grow(struct seen_set *set)
{
    struct seen_set old = *set;
    set->bits = old.slots ? old.bits + 2 : INITIAL_BITS;
    set->slots = NEW_ARRAY(uint64_t, (size_t)1 << set->bits);
    for (size_t i = 0; old.slots && i < (size_t)1 << old.bits; i++) {
        if (old.slots[i])
            *find_slot(set, old.slots[i]) = old.slots[i];
    }
}

bool is_first_sight(struct seen_set *set, uint64_t hash)
{
    if (set->count >= ((size_t)1 << set->bits) / 2)
        grow(set);
    uint64_t *slot = find_slot(set, hash | 1);
    if (*slot)
        return false;
    *slot = hash | 1;
    set->count++;
    return true;
}

bool has_been_seen(const struct seen_set *set, uint64_t hash)
{
    return set->slots && *find_slot(set, hash | 1);
}
