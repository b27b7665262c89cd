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

/* These are the top byte of an entry in a CU vector, and also the byte before a name in
 * .debug_gnu_pubnames. */
enum name_flags {
    NAMES_TYPE = 1 << 4,
    NAMES_VARIABLE = 2 << 4,
    NAMES_FUNCTION = 3 << 4,
    NAME_KINDS = 7 << 4,
    NAME_IS_STATIC = 1 << 7,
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

/* gdb hashes a name by taking, for each byte, `hash * 67 + tolower(byte) - 113`. */
enum {
    INDEX_HASH_FACTOR = 67,
    INDEX_HASH_BIAS = 113,
};

/* Converts the capitals among eight bytes. Adding to a byte's low seven bits compares them with a limit, and
 * leaves the answer in the top bit. */
static inline uint64_t to_lower_case(uint64_t bytes)
{
    const uint64_t each = 0x0101010101010101;
    uint64_t low_bits = bytes & 0x7f * each;
    uint64_t capitals = (low_bits + (0x80 - 'A') * each) & ~(low_bits + (0x7f - 'Z') * each) & ~bytes;
    return bytes | (capitals & 0x80 * each) >> 2;
}

/* Hashes eight bytes at once, by combining neighbours into four pairs and then into two halves. */
static inline uint32_t hash_eight_bytes(uint32_t hash, const char *text)
{
    const uint32_t factor = INDEX_HASH_FACTOR;
    const uint32_t square = factor * factor;
    const uint32_t fourth = square * square;
    const uint64_t even_bytes = 0x00ff00ff00ff00ff;
    const uint64_t even_pairs = 0x0000ffff0000ffff;
    uint64_t bytes = to_lower_case(load(text, 8, false));
    uint64_t pairs = (bytes & even_bytes) * factor + (bytes >> 8 & even_bytes);
    uint64_t halves = (pairs & even_pairs) * square + (pairs >> 16 & even_pairs);
    uint32_t bias = INDEX_HASH_BIAS * (factor + 1) * (square + 1) * (fourth + 1);
    return hash * (fourth * fourth) + (uint32_t)(halves * fourth + (halves >> 32) - bias);
}

/* The hash of a name, given the hash of its start and the rest of it. That of no bytes is zero. */
static inline uint32_t continue_index_hash(uint32_t hash, struct intern_key rest)
{
    const char *next = rest.text;
    const char *end = next + rest.length;
    for (; end - next >= 8; next += 8)
        hash = hash_eight_bytes(hash, next);
    for (; next < end; next++)
        hash = hash * INDEX_HASH_FACTOR + to_lower_case((uint8_t)*next) - INDEX_HASH_BIAS;
    return hash;
}

/* The slot to try when this one is taken. */
static inline size_t next_index_slot(size_t slot, uint32_t hash, size_t slot_count)
{
    return (slot + ((hash * 17) | 1)) & (slot_count - 1);
}
