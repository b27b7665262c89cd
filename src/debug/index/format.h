/* Version 7 of the format of .gdb_index, which gdb's manual describes. */
#pragma once

#include "base/intern.h"
#include "elf/format.h"

enum {
    INDEX_VERSION = 7,
    INDEX_WORD_SIZE = 4,
    INDEX_HEADER_SIZE_IN_WORDS = 6,
    INDEX_UNIT_SIZE = 16,
    INDEX_TYPE_UNIT_SIZE = 24,
    INDEX_RANGE_SIZE = 20,
    INDEX_SLOT_SIZE = 2 * INDEX_WORD_SIZE,
    INDEX_UNIT_BITS = 24,
};

/* The parts of the index, in file order. The header holds the version, and then the offset of each of the
 * others up to the lists. The lists and the texts make up the constant pool, where they may also be mixed. */
enum area {
    AREA_HEADER,
    AREA_UNITS,
    AREA_TYPE_UNITS,
    AREA_RANGES,
    AREA_SLOTS,
    AREA_LISTS,
    AREA_TEXTS,
    AREA_COUNT,
};

/* The index is little-endian on all targets. Returns the end of what it wrote. */
static inline uint8_t *put_index_number(uint8_t *to, unsigned size, uint64_t value)
{
    store(to, size, false, value);
    return to + size;
}

static inline uint64_t get_index_number(const uint8_t *from, unsigned size)
{
    return load(from, size, false);
}

/* What each byte of a name adds to its hash. */
struct hash_terms {
    uint32_t by_byte[256];
};

static inline void make_hash_terms(struct hash_terms *terms)
{
    for (uint32_t byte = 0; byte < ARRAY_LENGTH(terms->by_byte); byte++)
        terms->by_byte[byte] = (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) - 113;
}

static inline uint32_t hash_index_name(struct intern_key name, const struct hash_terms *all)
{
    const uint32_t factor = 67;
    const uint32_t *terms = all->by_byte;
    const uint8_t *next = (const uint8_t *)name.text;
    const uint8_t *end = next + name.length;
    uint32_t hash = 0;
    /* Four steps at once shorten the chain of dependent multiplications. */
    for (; end - next >= 4; next += 4)
        hash = hash * (factor * factor * factor * factor) + terms[next[0]] * (factor * factor * factor)
               + terms[next[1]] * (factor * factor) + terms[next[2]] * factor + terms[next[3]];
    for (; next < end; next++)
        hash = hash * factor + terms[*next];
    return hash;
}

/* The slot to try when this one is taken. */
static inline size_t next_index_slot(size_t slot, uint32_t hash, size_t slot_count)
{
    return (slot + ((hash * 17) | 1)) & (slot_count - 1);
}
