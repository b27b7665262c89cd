/* A set of offsets that tells in constant time how many of its members lie before a given one. */
#pragma once

#include "base/arena.h"
#include "base/numbers.h"

struct ranked_set {
    uint32_t first; /* The lowest offset that it can hold. */
    uint32_t word_count;
    uint64_t *words;
    uint32_t *counts; /* By word: the number of members in the words before it. */
};

/* For the offsets from `first` to `last`, inclusive. */
static inline struct ranked_set create_ranked_set(uint32_t first, uint32_t last)
{
    uint32_t word_count = (last - first) / 64 + 1;
    return (struct ranked_set){ first, word_count, NEW_ARRAY(uint64_t, word_count),
                                NEW_ARRAY(uint32_t, word_count) };
}

static inline void add_member(struct ranked_set *set, uint32_t offset)
{
    set->words[(offset - set->first) / 64] |= 1ULL << (offset - set->first) % 64;
}

static inline bool is_member(const struct ranked_set *set, uint32_t offset)
{
    return set->words[(offset - set->first) / 64] >> (offset - set->first) % 64 & 1;
}

/* Call it once all members are added, and before members_before. Returns their number. */
static inline uint32_t rank_members(struct ranked_set *set)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->word_count; i++) {
        set->counts[i] = count;
        count += __builtin_popcountll(set->words[i]);
    }
    return count;
}

static inline uint32_t members_before(const struct ranked_set *set, uint32_t offset)
{
    uint32_t word = (offset - set->first) / 64;
    uint64_t earlier = (1ULL << (offset - set->first) % 64) - 1;
    return set->counts[word] + __builtin_popcountll(set->words[word] & earlier);
}
