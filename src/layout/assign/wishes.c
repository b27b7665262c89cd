/* With -r there is a wish for nearly every function, so each step runs on all threads. Of the sections that
 * wish for the same output section, the first is its founder: it creates whatever is missing, and the others
 * then copy its rule. */
#include "layout/assign/wishes.h"

#include "base/range_sums.h"
#include "layout/outputs.h"

enum {
    SECTIONS_PER_TASK = 4096,
    WISHES_PER_TASK = 1024,
};

struct listed_wish {
    struct wish wish;
    uint32_t section;
    uint32_t founder; /* A section id. */
};

struct granter {
    struct layout *layout;
    wish_maker *make_wish;
    const void *context;
    struct listed_wish *wishes; /* In order of section id. */
    struct hashed_key *keys;    /* Parallel to them. */
    struct key_index index;
    uint32_t first_output;
    uint32_t first_rule;
};

/* One running sum counts both new output sections and new rules. */
static const uint64_t one_output = 1;
static const uint64_t one_rule = 1ULL << 32;

static uint64_t count_wishes(void *context, size_t begin, size_t end)
{
    struct layout *layout = ((struct granter *)context)->layout;
    uint64_t count = 0;
    for (size_t id = begin; id < end; id++) {
        /* A section may have been discarded since, along with one that it depends on. */
        if (layout->section_rules[id] == RULE_BY_NAME && layout->program->sections[id].kind == SECTION_UNUSED)
            WRITABLE_AT(layout->section_rules, id) = NO_RULE;
        count += layout->section_rules[id] >= RULE_OF_ITS_OWN;
    }
    return count;
}

static struct hashed_key key_of(struct wish wish)
{
    if (wish.existing)
        return hash_key(&wish.existing->number, sizeof wish.existing->number, 0);
    return wish.content_class ? hash_key(wish.name, strlen(wish.name), wish.content_class)
                              : (struct hashed_key){ 0 };
}

static void list_wishes(void *context, size_t begin, size_t end, uint64_t next)
{
    const struct granter *granter = context;
    for (uint32_t id = begin; id < end; id++) {
        if (granter->layout->section_rules[id] < RULE_OF_ITS_OWN)
            continue;
        struct wish wish = granter->make_wish(granter->context, id);
        granter->wishes[next] = (struct listed_wish){ .wish = wish, .section = id };
        granter->keys[next++] = key_of(wish);
    }
}

static uint64_t find_founders(void *context, size_t begin, size_t end)
{
    const struct granter *granter = context;
    uint64_t needs = 0;
    for (size_t i = begin; i < end; i++) {
        struct listed_wish *listed = &granter->wishes[i];
        uint32_t first = find_first_key(&granter->index, granter->keys[i]);
        listed->founder = granter->wishes[first == NO_KEY ? i : first].section;
        const struct output_section *existing = listed->wish.existing;
        if (listed->founder == listed->section && !(existing && existing->rule_by_name))
            needs += existing ? one_rule : one_rule + one_output;
    }
    return needs;
}

static void found_outputs(void *context, size_t begin, size_t end, uint64_t earlier_needs)
{
    const struct granter *granter = context;
    struct layout *layout = granter->layout;
    uint32_t next_output = granter->first_output + earlier_needs % one_rule;
    uint32_t next_rule = granter->first_rule + earlier_needs / one_rule;
    for (size_t i = begin; i < end; i++) {
        const struct listed_wish *listed = &granter->wishes[i];
        if (listed->founder != listed->section)
            continue;
        struct output_section *output = listed->wish.existing;
        if (!output)
            output = create_output_at(layout, next_output++, listed->wish.name, listed->wish.flags);
        if (!output->rule_by_name)
            set_rule_by_name(layout, output, next_rule++);
        WRITABLE_AT(layout->section_rules, listed->section) = output->rule_by_name;
    }
}

static void follow_founders(void *context, size_t begin, size_t end)
{
    const struct granter *granter = context;
    struct layout *layout = granter->layout;
    for (size_t i = begin; i < end; i++) {
        const struct listed_wish *listed = &granter->wishes[i];
        if (listed->founder != listed->section)
            WRITABLE_AT(layout->section_rules, listed->section) = layout->section_rules[listed->founder];
        if (listed->wish.is_reported)
            writable_output(layout, output_of(layout, listed->section))->has_orphans = true;
    }
}

void grant_wishes(struct layout *layout, wish_maker *make_wish, const void *context)
{
    struct granter granter = { .layout = layout, .make_wish = make_wish, .context = context };
    struct range_sums wishes =
        sum_ranges(layout->program->section_count, SECTIONS_PER_TASK, count_wishes, &granter);
    granter.wishes = NEW_ARRAY(struct listed_wish, wishes.total);
    granter.keys = NEW_ARRAY(struct hashed_key, wishes.total);
    fill_ranges(wishes, list_wishes, &granter);
    granter.index = index_keys(granter.keys, wishes.total);

    struct range_sums needs = sum_ranges(wishes.total, WISHES_PER_TASK, find_founders, &granter);
    granter.first_output = reserve_outputs(layout, needs.total % one_rule);
    granter.first_rule = reserve_rules(layout, needs.total / one_rule);
    fill_ranges(needs, found_outputs, &granter);
    parallel_for_ranges(wishes.total, WISHES_PER_TASK, follow_founders, &granter);
}
