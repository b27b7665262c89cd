#include "base/range_sums.h"

#include "base/arena.h"
#include "base/numbers.h"
#include "base/scheduler.h"

struct measuring {
    size_t grain;
    uint64_t *firsts;
    range_measurer *measure;
    void *context;
};

static void measure_range(void *context, size_t begin, size_t end)
{
    const struct measuring *loop = context;
    loop->firsts[begin / loop->grain + 1] = loop->measure(loop->context, begin, end);
}

struct range_sums sum_ranges_named(size_t count, size_t grain, const char *name, range_measurer *measure,
                                   void *context)
{
    size_t range_count = divide_rounding_up(count, grain);
    uint64_t *firsts = NEW_ARRAY(uint64_t, range_count + 1);
    parallel_for_ranges_named(count, grain, name, measure_range,
                              &(struct measuring){ grain, firsts, measure, context });
    for (size_t i = 0; i < range_count; i++)
        firsts[i + 1] += firsts[i];
    return (struct range_sums){ count, grain, firsts, firsts[range_count] };
}

struct filling {
    struct range_sums sums;
    range_filler *fill;
    void *context;
};

static void fill_range(void *context, size_t begin, size_t end)
{
    const struct filling *loop = context;
    loop->fill(loop->context, begin, end, loop->sums.firsts[begin / loop->sums.grain]);
}

void fill_ranges_named(struct range_sums sums, const char *name, range_filler *fill, void *context)
{
    parallel_for_ranges_named(sums.count, sums.grain, name, fill_range,
                              &(struct filling){ sums, fill, context });
}
