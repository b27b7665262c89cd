/* Lists the members of each rule with a parallel counting sort, which keeps input order within a rule. */
#include "layout/order/members.h"

#include "base/range_sums.h"
#include "layout/outputs.h"

enum {
    SMALLEST_SHARE = 16384
};

struct lister {
    struct layout *layout;
    size_t share_size;
    size_t share_count;
    /* By share and then by rule: first a count, and later the next free index in `members`. */
    uint32_t *positions;
    uint32_t *members;
};

static uint32_t *positions_of_share(const struct lister *lister, size_t share)
{
    return lister->positions + share * lister->layout->rules.count;
}

static void count_share(void *context, size_t begin, size_t end)
{
    const struct lister *lister = context;
    const struct layout *layout = lister->layout;
    uint32_t *counts = positions_of_share(lister, begin / lister->share_size);
    for (size_t id = MAX(begin, 1); id < end; id++)
        counts[layout->section_rules[id]] += is_live(layout->liveness, id);
}

static void list_share(void *context, size_t begin, size_t end)
{
    const struct lister *lister = context;
    const struct layout *layout = lister->layout;
    uint32_t *positions = positions_of_share(lister, begin / lister->share_size);
    for (size_t id = MAX(begin, 1); id < end; id++) {
        if (is_live(layout->liveness, id) && layout->section_rules[id])
            lister->members[positions[layout->section_rules[id]]++] = id;
    }
}

static uint64_t count_members(void *context, size_t begin, size_t end)
{
    const struct lister *lister = context;
    uint64_t count = 0;
    for (size_t i = begin; i < end; i++) {
        FOR_EACH(number, &lister->layout->outputs.items[i]->rules) {
            for (size_t share = 0; share < lister->share_count; share++)
                count += positions_of_share(lister, share)[*number];
        }
    }
    return count;
}

/* Turns the rule's counts into positions from `next` on, and returns their sum. */
static uint32_t reserve_positions(const struct lister *lister, uint32_t rule, uint32_t next)
{
    uint32_t total = 0;
    for (size_t share = 0; share < lister->share_count; share++) {
        uint32_t *position = &positions_of_share(lister, share)[rule];
        uint32_t count = *position;
        *position = next + total;
        total += count;
    }
    return total;
}

static void reserve_members(void *context, size_t begin, size_t end, uint64_t next)
{
    const struct lister *lister = context;
    struct layout *layout = lister->layout;
    for (size_t i = begin; i < end; i++) {
        struct output_section *output = writable_output(layout, layout->outputs.items[i]);
        output->members = lister->members + next;
        output->member_count = 0;
        FOR_EACH(number, &output->rules) {
            struct rule *rule = &WRITABLE(layout->rules.items)[*number];
            rule->first_member = output->member_count;
            rule->member_count = reserve_positions(lister, *number, next);
            output->member_count += rule->member_count;
            next += rule->member_count;
        }
    }
}

void list_members(struct layout *layout)
{
    uint32_t section_count = layout->program->section_count;
    struct lister lister = { .layout = layout, .share_size = MAX(SMALLEST_SHARE, layout->rules.count) };
    lister.share_count = divide_rounding_up(section_count, lister.share_size);
    lister.positions = NEW_ARRAY(uint32_t, lister.share_count * layout->rules.count);
    parallel_for_ranges(section_count, lister.share_size, count_share, &lister);
    struct range_sums members = sum_ranges(layout->outputs.count, OUTPUTS_PER_TASK, count_members, &lister);
    lister.members = NEW_ARRAY(uint32_t, members.total);
    fill_ranges(members, reserve_members, &lister);
    parallel_for_ranges(section_count, lister.share_size, list_share, &lister);
}
