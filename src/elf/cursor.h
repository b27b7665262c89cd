/* Reads a stream of numbers and strings. Reading past the end yields zeros and sets `overrun`. */
#pragma once

#include "elf/bytes.h"

struct cursor {
    const uint8_t *next;
    const uint8_t *end;
    bool big_endian;
    bool overrun;
};

static inline struct cursor cursor_over(const uint8_t *bytes, size_t size, bool big_endian)
{
    return (struct cursor){ bytes, bytes + size, big_endian, false };
}

static inline size_t cursor_remaining(const struct cursor *cursor)
{
    return cursor->end - cursor->next;
}

/* Returns the start of the skipped bytes, or NULL if fewer than `size` are left. */
static inline const uint8_t *cursor_skip(struct cursor *cursor, uint64_t size)
{
    const uint8_t *start = cursor->next;
    bool fits = size <= cursor_remaining(cursor);
    cursor->next = fits ? start + size : cursor->end;
    cursor->overrun |= !fits;
    return fits ? start : NULL;
}

/* `size` is 1, 2, 4 or 8. */
static inline uint64_t cursor_number(struct cursor *cursor, unsigned size)
{
    const uint8_t *bytes = cursor_skip(cursor, size);
    return bytes ? load(bytes, size, cursor->big_endian) : 0;
}

SPECIALIZED uint64_t cursor_leb128(struct cursor *cursor, bool is_signed)
{
    uint64_t value = 0;
    unsigned shift = 0;
    uint64_t byte;
    do {
        byte = cursor_number(cursor, 1);
        if (shift < 64) {
            value |= (byte & 0x7f) << shift;
            shift += 7;
        }
    } while (byte & 0x80);
    return is_signed && shift < 64 ? (uint64_t)sign_extend(value, shift) : value;
}

static inline uint64_t cursor_unsigned(struct cursor *cursor)
{
    return cursor_leb128(cursor, false);
}

static inline int64_t cursor_signed(struct cursor *cursor)
{
    return (int64_t)cursor_leb128(cursor, true);
}

/* Returns "" if the string is not terminated. */
static inline const char *cursor_string(struct cursor *cursor)
{
    const uint8_t *text =
        cursor_skip(cursor, strnlen((const char *)cursor->next, cursor_remaining(cursor)) + 1);
    return text ? (const char *)text : "";
}

/* Skips the next `size` bytes, and returns a cursor over them. */
static inline struct cursor cursor_take(struct cursor *cursor, uint64_t size)
{
    /* No larger size can fit, but GCC warns unless it is told so. */
    const uint8_t *bytes = cursor_skip(cursor, size < PTRDIFF_MAX ? size : PTRDIFF_MAX);
    return bytes ? cursor_over(bytes, size, cursor->big_endian) : *cursor;
}
