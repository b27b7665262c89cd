/* Fast, non-cryptographic hashing. The value is the same on every host. */
#pragma once

#define XXH_INLINE_ALL
#include <stdint.h>
#include <xxhash.h>

static inline uint64_t hash_bytes(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

/* The number is hashed as little-endian bytes, so that a seed means the same on every host. */
static inline uint64_t hash_number(uint32_t number, uint64_t seed)
{
    const uint8_t bytes[] = { number, number >> 8, number >> 16, number >> 24 };
    return XXH3_64bits_withSeed(bytes, sizeof bytes, seed);
}
