/* A set of small integers that finds its next member quickly, however sparse it is. */
#pragma once

#include "base/arena.h"
#include "base/numbers.h"

/* `bit` is the number of each set bit in turn, from the lowest. */
#define FOR_EACH_BIT(bit, word) \
    for (uint64_t rest = (word), bit; rest && (bit = __builtin_ctzll(rest), true); rest &= rest - 1)

struct bitset {
    uint64_t *words;
    uint64_t *summary; /* One bit for each word that is not zero. */
};

static inline struct bitset bitset_create(size_t limit)
{
    return (struct bitset){ NEW_ARRAY(uint64_t, limit / 64 + 1), NEW_ARRAY(uint64_t, limit / 64 / 64 + 2) };
}

static inline void bitset_add(struct bitset *set, size_t member)
{
    set->words[member / 64] |= 1ULL << member % 64;
    set->summary[member / 64 / 64] |= 1ULL << member / 64 % 64;
}

/* Threads may call this at once, while nothing else uses the set. */
static inline void bitset_add_atomically(struct bitset *set, size_t member)
{
    if (!__atomic_fetch_or(&set->words[member / 64], 1ULL << member % 64, __ATOMIC_RELAXED))
        __atomic_fetch_or(&set->summary[member / 64 / 64], 1ULL << member / 64 % 64, __ATOMIC_RELAXED);
}

static inline void bitset_remove(struct bitset *set, size_t member)
{
    set->words[member / 64] &= ~(1ULL << member % 64);
    if (!set->words[member / 64])
        set->summary[member / 64 / 64] &= ~(1ULL << member / 64 % 64);
}

/* The lowest member in [begin, end), or `end`. */
static inline size_t bitset_next(const struct bitset *set, size_t begin, size_t end)
{
    while (begin < end) {
        uint64_t bits = set->words[begin / 64] >> begin % 64;
        if (bits)
            return MIN(begin + __builtin_ctzll(bits), end);
        size_t word = begin / 64 + 1;
        uint64_t occupied = set->summary[word / 64] >> word % 64;
        begin = 64 * (occupied ? word + __builtin_ctzll(occupied) : align_up(word + 1, 64));
    }
    return end;
}
