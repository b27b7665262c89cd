/* A running sum on all threads, in two loops over the same ranges. The first asks how much each range needs.
 * The second tells each range how much the earlier ones need together, so that it can number its items. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct range_sums {
    size_t count;
    size_t grain;
    const uint64_t *firsts; /* By range. */
    uint64_t total;
};

typedef uint64_t range_measurer(void *context, size_t begin, size_t end);
typedef void range_filler(void *context, size_t begin, size_t end, uint64_t first);

struct range_sums sum_ranges_named(size_t count, size_t grain, const char *name, range_measurer *measure,
                                   void *context);
void fill_ranges_named(struct range_sums sums, const char *name, range_filler *fill, void *context);

#define sum_ranges(count, grain, measure, ...) sum_ranges_named(count, grain, #measure, measure, __VA_ARGS__)
#define fill_ranges(sums, fill, ...) fill_ranges_named(sums, #fill, fill, __VA_ARGS__)
