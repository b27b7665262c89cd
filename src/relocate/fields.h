/* Puts a relocation's value into its field. */
#pragma once

#include "elf/bytes.h"
#include "targets/howto.h"

/* Spreads the value's bits, lowest first, over the runs of ones in the mask. */
static inline uint64_t deposit_bits(uint64_t value, uint64_t mask)
{
    uint64_t result = 0;
    while (mask) {
        unsigned start = __builtin_ctzll(mask);
        uint64_t run = mask & ~(mask + (1ULL << start));
        result |= value << start & run;
        value >>= __builtin_ctzll(~(run >> start));
        mask &= ~run;
    }
    return result;
}

/* What TERM + addend - ORIGIN comes to. `unused_bits` are those of 64 that the target's addresses lack. */
SPECIALIZED int64_t value_for_field(const struct howto *howto, uint64_t relocation_info, uint64_t value,
                                    unsigned unused_bits)
{
    if (UNLIKELY(howto->adjust))
        value = howto->adjust(value, relocation_info);
    value <<= unused_bits;
    return howto->bias ? (int64_t)value >> unused_bits : (int64_t)(value >> unused_bits);
}

SPECIALIZED bool fits_field(const struct howto *howto, int64_t value)
{
    return (uint64_t)(value >> howto->shift) + howto->bias <= howto->span;
}

SPECIALIZED void store_field(const struct howto *howto, uint8_t *field, int64_t value, bool big_endian)
{
    uint64_t bits = value >> howto->shift;
    if (howto->mask)
        bits = (load(field, howto->size, big_endian) & ~howto->mask) | deposit_bits(bits, howto->mask);
    store(field, howto->size, big_endian, bits);
}
