/* Times, in nanoseconds. */
#pragma once

#include <stdint.h>
#include <time.h>

enum {
    MICROSECOND = 1000,
    MILLISECOND = 1000 * MICROSECOND,
    SECOND = 1000 * MILLISECOND,
};

static inline int64_t nanoseconds_of(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * SECOND + time.tv_nsec); /* Dates after 2262 wrap around. */
}

static inline int64_t read_clock(clockid_t clock)
{
    struct timespec now = { 0 };
    clock_gettime(clock, &now);
    return nanoseconds_of(now);
}
