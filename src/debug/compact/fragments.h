/* A compacted section is a row of fragments, which threads make without knowing where they will lie. A field
 * that holds an offset into a section gets a fixup, which is applied when the output is written. */
#pragma once

#include "debug/dwarf/file.h"

enum {
    /* Only DWARF's 32-bit format is rewritten. */
    OFFSET_SIZE = 4,
    ARANGES_VERSION = 2,
};

enum fixup_type {
    FIX_FRAGMENT, /* The field holds an offset within `fragment`. */
    FIX_SHARED,   /* It holds the ordinal of a DIE in the shared copy of `node`. */
    FIX_CARRIED,  /* It holds an offset in the plain section of this `kind`. */
};

struct fixup_record {
    uint32_t position;
    enum fixup_type type;
    union {
        const struct fragment *fragment;
        struct node *node;
        enum dwarf_kind kind;
    };
};

struct fragment {
    enum dwarf_kind kind;
    uint64_t offset;               /* In the compacted section. It is set last. */
    struct optional_number origin; /* Its offset in the plain section, if a FIX_CARRIED may lead to it. */
    byte_vector bytes;
    VECTOR(struct fixup_record) fixups;
    id_vector strings; /* The positions of fields that hold an offset in the plain .debug_str. */
};

static inline void put_bytes(byte_vector *to, const void *bytes, size_t size)
{
    if (size)
        memcpy(EXTEND(to, size), bytes, size);
}

static inline void put_text(byte_vector *to, const char *text)
{
    put_bytes(to, text, strlen(text) + 1);
}

static inline void put_number(byte_vector *to, unsigned size, bool big_endian, uint64_t value)
{
    store(EXTEND(to, size), size, big_endian, value);
}

static inline unsigned unsigned_size(uint64_t value)
{
    return (64 - __builtin_clzll(value | 1) + 6) / 7;
}

/* Stores an unsigned LEB128 number, padded to `size` bytes. */
static inline void store_unsigned(uint8_t *to, unsigned size, uint64_t value)
{
    for (; size > 1; size--, value >>= 7)
        *to++ = value | 0x80;
    *to = value;
}

static inline void put_unsigned(byte_vector *to, uint64_t value)
{
    unsigned size = unsigned_size(value);
    store_unsigned(EXTEND(to, size), size, value);
}

static inline void put_signed(byte_vector *to, int64_t value)
{
    for (; value < -64 || value > 63; value >>= 7)
        PUSH(to, (uint8_t)(value | 0x80));
    PUSH(to, (uint8_t)(value & 0x7f));
}

/* Adds a field that is to hold the offset of a place in a fragment. */
static inline void put_offset(struct fragment *to, bool big_endian, const struct fragment *target,
                              uint32_t offset)
{
    PUSH(&to->fixups, (struct fixup_record){ to->bytes.count, FIX_FRAGMENT, .fragment = target });
    put_number(&to->bytes, OFFSET_SIZE, big_endian, offset);
}

/* Fills in a length that counts all bytes after its own field. */
static inline void close_length(byte_vector *bytes, size_t position, bool big_endian)
{
    store(bytes->items + position, OFFSET_SIZE, big_endian, bytes->count - position - OFFSET_SIZE);
}
