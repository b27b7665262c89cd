/* Sorts SHF_LINK_ORDER sections. */
#include "layout/order/link_order.h"

#include "base/sort.h"
#include "layout/outputs.h"

struct link_sorter {
    struct layout *layout;
    uint32_t *positions; /* By section id: its position, from 1, among all members of all outputs. */
    output_vector tables;
};

static void number_members(struct link_sorter *sorter)
{
    uint32_t position = 0;
    sorter->positions = NEW_ARRAY(uint32_t, sorter->layout->program->section_count);
    FOR_EACH(output, &sorter->layout->outputs) {
        for (uint32_t i = 0; i < (*output)->member_count; i++)
            sorter->positions[(*output)->members[i]] = ++position;
    }
}

static uint32_t described_by(const struct program *program, const struct input_section *section)
{
    const struct linked_object *object = object_of(program, section);
    return section->flags & SHF_LINK_ORDER ? object->section_ids[section_header(object, section)->link] : 0;
}

static void sort_rule(const struct link_sorter *sorter, const struct rule *rule)
{
    const struct program *program = sorter->layout->program;
    uint32_t *members = (uint32_t *)rule->output->members + rule->first_member;
    struct keyed *order = NEW_ARRAY(struct keyed, rule->member_count);
    for (uint32_t i = 0; i < rule->member_count; i++) {
        uint32_t described = described_by(program, &program->sections[members[i]]);
        order[i] = (struct keyed){ sorter->positions[described], members[i] };
    }
    order = sort_by_key(order, rule->member_count);
    for (uint32_t i = 0; i < rule->member_count; i++)
        members[i] = order[i].value;
}

static void sort_table(void *context, size_t index)
{
    const struct link_sorter *sorter = context;
    const struct output_section *output = sorter->tables.items[index];
    FOR_EACH(number, &output->rules)
        sort_rule(sorter, &sorter->layout->rules.items[*number]);
    remeasure_runs(sorter->layout, output);
}

static bool needs_sorting(const void *layout, const struct output_section *output)
{
    return output->member_count > 1 && (summarize_members(layout, output).any_flags & SHF_LINK_ORDER);
}

void follow_link_order(struct layout *layout)
{
    struct link_sorter sorter = { .layout = layout, .tables = select_outputs(layout, needs_sorting, layout) };
    if (sorter.tables.count == 0)
        return;
    number_members(&sorter);
    parallel_for(sorter.tables.count, sort_table, &sorter);
}
