/* The items are cut into two halves, pairs are swapped between the halves for as long as that brings the
 * holders of each trait together, and then the same is done within each half. With the traits x and y:
 *
 *     a:x  b:y  |  c:x  d:y      each trait is spread over both halves
 *     a:x  c:x  |  b:y  d:y      after b and c have been swapped
 *
 * A half in which n items have some trait scores n log(n + 1) for it. That grows faster than n, so the sum is
 * highest when a trait's holders are all on one side. This is the method of Dhulipala and others,
 * "Compressing Graphs and Indexes with Recursive Graph Bisection". The scores are integers, so that every
 * host agrees. */
#include "layout/order/partition.h"

#include "base/arena.h"
#include "base/numbers.h"
#include "base/scheduler.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROUNDS = 16,
    FRACTION_BITS = 24,
};

struct member {
    struct partitioned_item item;
    uint32_t rank; /* Its place in the caller's order. */
    bool side;
    int64_t gain; /* From moving to the other side. */
};

struct range {
    struct member *members;
    size_t count;
    uint32_t trait_count;
};

struct partitioner {
    const int64_t *steps; /* By n: the score for n + 1 holders, less that for n. */
    struct range *ranges;
    struct scratch *scratches; /* By thread. */
};

struct split {
    const int64_t *steps;
    uint32_t (*holders)[2]; /* By trait and side. */
};

/* Each squaring of the mantissa yields one more bit of the logarithm. */
static int64_t fixed_log2(uint32_t number)
{
    int64_t logarithm = 31 - __builtin_clz(number);
    uint64_t mantissa = (uint64_t)number << (31 - logarithm);
    for (unsigned bit = 0; bit < FRACTION_BITS; bit++) {
        mantissa = mantissa * mantissa >> 31;
        unsigned carry = mantissa >> 32;
        mantissa >>= carry;
        logarithm = 2 * logarithm + carry;
    }
    return logarithm;
}

/* A trait that one member has, or all, decides nothing from here on. The others get dense numbers. */
static void drop_idle_traits(struct range *range, uint32_t *numbers)
{
    const uint32_t idle = UINT32_MAX;
    memset(numbers, 0, range->trait_count * sizeof *numbers);
    for (size_t i = 0; i < range->count; i++) {
        FOR_EACH(trait, &range->members[i].item.traits)
            numbers[*trait]++;
    }
    uint32_t next = 0;
    for (uint32_t trait = 0; trait < range->trait_count; trait++)
        numbers[trait] = numbers[trait] > 1 && numbers[trait] < range->count ? next++ : idle;
    range->trait_count = next;
    for (size_t i = 0; i < range->count; i++) {
        id_vector *traits = &range->members[i].item.traits;
        size_t kept = 0;
        FOR_EACH(trait, traits) {
            if (numbers[*trait] != idle)
                traits->items[kept++] = numbers[*trait];
        }
        traits->count = kept;
    }
}

static int64_t gain_of_move(const struct split *split, const struct member *member)
{
    int64_t gain = 0;
    FOR_EACH(trait, &member->item.traits) {
        const uint32_t *holders = split->holders[*trait];
        gain += split->steps[holders[!member->side]] - split->steps[holders[member->side] - 1];
    }
    return gain;
}

static void move(const struct split *split, struct member *member)
{
    FOR_EACH(trait, &member->item.traits) {
        split->holders[*trait][member->side]--;
        split->holders[*trait][!member->side]++;
    }
    member->side = !member->side;
}

static int compare_members(const void *left_pointer, const void *right_pointer)
{
    const struct member *left = left_pointer;
    const struct member *right = right_pointer;
    if (left->side != right->side)
        return left->side - right->side;
    if (left->gain != right->gain)
        return left->gain > right->gain ? -1 : 1;
    return compare_numbers(left->rank, right->rank);
}

/* Pairs the members that have most to gain. Earlier swaps change the gains, so each is checked again. A
 * member that gains nothing with its partner tries the next one. */
static bool swap_best_pairs(const struct split *split, const struct range *range)
{
    for (size_t i = 0; i < range->count; i++)
        range->members[i].gain = gain_of_move(split, &range->members[i]);
    qsort(range->members, range->count, sizeof *range->members, compare_members);
    struct member *middle = range->members + range->count / 2;
    struct member *end = range->members + range->count;
    bool has_swapped = false;
    struct member *left = range->members;
    struct member *right = middle;
    while (left < middle && right < end && left->gain + right->gain > 0) {
        int64_t gain = gain_of_move(split, left);
        move(split, left);
        if (gain + gain_of_move(split, right) > 0) {
            move(split, right++);
            left++;
            has_swapped = true;
        } else {
            move(split, left);
            if (gain > 0 && (right - middle) <= (left - range->members))
                right++;
            else
                left++;
        }
    }
    return has_swapped;
}

/* Puts first the side whose members came earlier on average, and each side in the caller's order. */
static void put_in_order(const struct range *range, struct range halves[2])
{
    uint64_t sums[2] = { 0 };
    const size_t counts[2] = { range->count / 2, range->count - range->count / 2 };
    for (size_t i = 0; i < range->count; i++)
        sums[range->members[i].side] += range->members[i].rank;
    bool first = (double)sums[1] * (double)counts[0] < (double)sums[0] * (double)counts[1];
    for (size_t i = 0; i < range->count; i++) {
        range->members[i].side ^= first;
        range->members[i].gain = 0;
    }
    qsort(range->members, range->count, sizeof *range->members, compare_members);
    halves[0] = (struct range){ range->members, counts[first], range->trait_count };
    halves[1] = (struct range){ range->members + counts[first], counts[!first], range->trait_count };
}

/* The ranges form a binary tree, in which the halves of range N are 2N and 2N + 1. */
static void split_range(const struct partitioner *partitioner, size_t number)
{
    struct range *range = &partitioner->ranges[number];
    if (range->count <= 2 || range->trait_count == 0)
        return;
    struct split split = { partitioner->steps, NULL };
    split.holders =
        scratch_reserve(&partitioner->scratches[thread_number()], range->trait_count * sizeof *split.holders);
    drop_idle_traits(range, (uint32_t *)split.holders);
    memset(split.holders, 0, range->trait_count * sizeof *split.holders);
    for (size_t i = 0; i < range->count; i++) {
        struct member *member = &range->members[i];
        member->side = i >= range->count / 2;
        FOR_EACH(trait, &member->item.traits)
            split.holders[*trait][member->side]++;
    }
    for (unsigned round = 0; round < MOST_ROUNDS && swap_best_pairs(&split, range); round++)
        continue;
    put_in_order(range, &partitioner->ranges[2 * number]);
}

struct level {
    const struct partitioner *partitioner;
    size_t first;
};

static void split_in_level(void *context, size_t index)
{
    const struct level *level = context;
    split_range(level->partitioner, level->first + index);
}

void order_by_partitioning(struct partitioned_item *items, size_t count, uint32_t trait_count)
{
    struct member *members = NEW_ARRAY(struct member, count);
    int64_t *steps = NEW_ARRAY(int64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (struct member){ .item = items[i], .rank = i };
        steps[i] = (i + 1) * fixed_log2(i + 2) - i * fixed_log2(i + 1);
    }
    struct partitioner partitioner = { steps, NEW_ARRAY(struct range, 4 * count + 2),
                                       NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    partitioner.ranges[1] = (struct range){ members, count, trait_count };
    for (size_t first = 1; first < count; first *= 2)
        parallel_for(first, split_in_level, &(struct level){ &partitioner, first });
    for (size_t i = 0; i < count; i++)
        items[i] = members[i].item;
}
