/* Compaction takes two things to be equal if their digests are, so a digest has 128 bits. With 64, ten
 * million different types would hold a pair that passes for equal in one link out of 400,000. */
#pragma once

#include "base/hash.h"

#include <stdbool.h>

struct digest {
    uint64_t low;
    uint64_t high;
};

static inline struct digest digest_of_bytes(const void *bytes, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (struct digest){ hash.low64, hash.high64 };
}

static inline bool digests_equal(struct digest left, struct digest right)
{
    return left.low == right.low && left.high == right.high;
}

/* Zero stands for no digest. */
static inline bool is_blank_digest(struct digest digest)
{
    return !(digest.low | digest.high);
}

static inline uint64_t stir_half(uint64_t half, uint64_t value, uint64_t first_factor, uint64_t last_factor)
{
    half = ((half << 29 | half >> 35) * first_factor + value + 1) * last_factor;
    return half ^ half >> 32;
}

/* Each half has odd factors of its own, so a collision in one says nothing about the other. */
static inline struct digest join_digests(struct digest first, struct digest second)
{
    return (struct digest){ stir_half(first.low, second.low, 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93),
                            stir_half(first.high, second.high, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb) };
}

static inline struct digest extend_digest(struct digest digest, uint64_t number)
{
    return join_digests(digest, (struct digest){ number, number });
}

static inline struct digest digest_of_number(uint64_t number)
{
    return extend_digest((struct digest){ 0 }, number);
}

/* A small number that says what comes next, such as the name of an attribute, needs no stirring of its own.
 */
static inline struct digest label_digest(struct digest digest, int64_t label)
{
    return (struct digest){ digest.low + label, digest.high + label };
}
