/* A radix sort, lowest digit first. Each thread counts, then moves, one slice of the items. */
#include "base/sort.h"

#include "base/arena.h"
#include "base/numbers.h"
#include "base/scheduler.h"

#include <string.h>

enum {
    DIGIT_BITS = 10,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    SMALLEST_SLICE = 16384,
    LARGEST_INSERTION_SORT = 48,
};

struct radix_pass {
    struct keyed *from;
    struct keyed *to;
    size_t slice_size;
    unsigned shift;
    size_t (*positions)[DIGIT_VALUES]; /* By slice. */
};

static void count_digits(void *context, size_t begin, size_t end)
{
    const struct radix_pass pass = *(struct radix_pass *)context;
    size_t *counts = memset(pass.positions[begin / pass.slice_size], 0, sizeof *pass.positions);
    for (size_t i = begin; i < end; i++)
        counts[(pass.from[i].key >> pass.shift) % DIGIT_VALUES]++;
}

static void move_items(void *context, size_t begin, size_t end)
{
    const struct radix_pass pass = *(struct radix_pass *)context;
    size_t *positions = pass.positions[begin / pass.slice_size];
    for (size_t i = begin; i < end; i++)
        pass.to[positions[(pass.from[i].key >> pass.shift) % DIGIT_VALUES]++] = pass.from[i];
}

static void turn_counts_into_positions(struct radix_pass *pass, size_t slice_count)
{
    size_t position = 0;
    for (size_t digit = 0; digit < DIGIT_VALUES; digit++) {
        for (size_t slice = 0; slice < slice_count; slice++) {
            size_t count = pass->positions[slice][digit];
            pass->positions[slice][digit] = position;
            position += count;
        }
    }
}

static struct keyed *insertion_sort(struct keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct keyed item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
    return items;
}

struct keyed *sort_by_key(struct keyed *items, size_t count)
{
    if (count <= LARGEST_INSERTION_SORT)
        return insertion_sort(items, count);
    uint64_t varying_bits = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying_bits |= items[i].key ^ items[0].key;
        sorted &= items[i - 1].key <= items[i].key;
    }
    if (sorted)
        return items;

    struct radix_pass pass = { .from = items, .to = NEW_ARRAY(struct keyed, count) };
    pass.slice_size = MAX(divide_rounding_up(count, scheduler_thread_count()), SMALLEST_SLICE);
    size_t slice_count = divide_rounding_up(count, pass.slice_size);
    pass.positions = allocate_array(slice_count, sizeof *pass.positions);
    while (varying_bits) {
        pass.shift = __builtin_ctzll(varying_bits);
        varying_bits &= ~((uint64_t)(DIGIT_VALUES - 1) << pass.shift);
        parallel_for_ranges(count, pass.slice_size, count_digits, &pass);
        turn_counts_into_positions(&pass, slice_count);
        parallel_for_ranges(count, pass.slice_size, move_items, &pass);
        struct keyed *filled = pass.to;
        pass.to = pass.from;
        pass.from = filled;
    }
    return pass.from;
}
