/* Small arithmetic helpers and compiler hints. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> /* MIN and MAX */

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COLD __attribute__((cold))

/* Marks the body of a template: each caller gets a copy with its constant arguments folded in. A function
 * that only prefetches needs it too, or GCC finds that it has no effect and drops the calls. */
#define SPECIALIZED static inline __attribute__((always_inline))

enum {
    CACHE_LINE = 64,
    LOOK_AHEAD = 1024, /* How far, in bytes, a loop over a long array prefetches. */
    KIB = 1024,
    MIB = 1024 * 1024,
    HUGE_PAGE = 2 * MIB,
};

struct optional_number {
    bool given;
    uint64_t value;
};

static inline bool is_power_of_two(uint64_t value)
{
    return value != 0 && (value & (value - 1)) == 0;
}

/* `alignment` is a power of two. */
static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

static inline uint64_t divide_rounding_up(uint64_t value, uint64_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

/* The exponent of the smallest power of two that is at least `value`. */
static inline unsigned log2_ceiling(uint64_t value)
{
    return value <= 1 ? 0 : 64 - __builtin_clzll(value - 1);
}

/* Whether [offset, offset + size) lies within [0, limit), with no risk of wrapping. */
static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t limit)
{
    return offset <= limit && size <= limit - offset;
}

static inline int64_t sign_extend(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

/* Starts to load memory that is about to be read. The processor does not look ahead across pages by itself.
 */
SPECIALIZED void prefetch_range(const void *start, size_t size)
{
    const size_t most_worth_loading = 128 * KIB;
    for (size_t offset = 0; offset < MIN(size, most_worth_loading); offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}

/* For qsort: negative, zero or positive. */
static inline int compare_numbers(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}
