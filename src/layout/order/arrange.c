/* Runs the steps that put sections in order, and numbers the section headers. */
#include "layout/order/arrange.h"

#include "base/range_sums.h"
#include "layout/assign/boundaries.h"
#include "layout/assign/discard.h"
#include "layout/order/cross_references.h"
#include "layout/order/default_order.h"
#include "layout/order/describe.h"
#include "layout/order/insert.h"
#include "layout/order/link_order.h"
#include "layout/order/members.h"
#include "layout/order/orphans.h"
#include "layout/order/requested_order.h"
#include "layout/order/sort_members.h"
#include "layout/order/spill.h"
#include "layout/outputs.h"
#include "layout/place/execute_only.h"
#include "layout/place/regions.h"

static void take_section_start(struct string_map *starts, struct output_section *output)
{
    void **start = string_map_slot(starts, output->name, strlen(output->name));
    if (*start)
        output->fixed_address = (struct optional_number){ true, ((struct section_start *)*start)->address };
    *start = NULL;
}

/* Applies --section-start and -Ttext. An empty section gets the address only if no other of its name does,
 * and only if a script describes it, as it may hold symbols. */
static void apply_section_starts(struct layout *layout)
{
    struct string_map starts = { 0 };
    FOR_EACH(start, &layout->program->options->section_starts)
        *string_map_slot(&starts, start->name, strlen(start->name)) = start;
    if (starts.count == 0)
        return;
    FOR_EACH(output, &layout->outputs) {
        if (!(*output)->omitted)
            take_section_start(&starts, writable_output(layout, *output));
    }
    FOR_EACH(output, &layout->outputs) {
        if ((*output)->omitted && (*output)->description)
            take_section_start(&starts, writable_output(layout, *output));
    }
}

static uint64_t count_headers(void *context, size_t begin, size_t end)
{
    const struct layout *layout = context;
    uint64_t count = 0;
    for (size_t i = begin; i < end; i++)
        count += has_header(layout->outputs.items[i]);
    return count;
}

/* The index of the last section before `position` that takes memory, or else the first index.
 * `next_index` is that of the first header from `position` on. */
static uint32_t find_neighbour(const struct layout *layout, size_t position, uint32_t next_index)
{
    while (position-- > 0) {
        next_index -= has_header(layout->outputs.items[position]);
        if (takes_memory(layout->outputs.items[position]))
            break;
    }
    return next_index;
}

static void number_headers(void *context, size_t begin, size_t end, uint64_t earlier_count)
{
    struct layout *layout = context;
    uint32_t next_index = 1 + layout->group_count + earlier_count;
    uint32_t neighbour = 0;
    for (size_t i = begin; i < end; i++) {
        struct output_section *output = writable_output(layout, layout->outputs.items[i]);
        if (!has_header(output) && !neighbour)
            neighbour = find_neighbour(layout, i, next_index);
        output->index = has_header(output) ? next_index++ : neighbour;
        neighbour = takes_memory(output) ? output->index : neighbour;
    }
}

static void number_outputs(struct layout *layout)
{
    layout->outputs.count = 0;
    FOR_EACH_STEP(step, layout)
    {
        if (step->output)
            PUSH(&layout->outputs, step->output);
    }
    struct range_sums headers = sum_ranges(layout->outputs.count, OUTPUTS_PER_TASK, count_headers, layout);
    fill_ranges(headers, number_headers, layout);
    layout->header_count = 1 + layout->group_count + headers.total;
    index_output_names(layout);
}

static void fill_outputs(struct layout *layout)
{
    list_members(layout);
    sort_members(layout);
    apply_requested_order(layout);
    measure_runs(layout);
    describe_outputs(layout);
}

void arrange_sections(struct layout *layout, struct program *program)
{
    check_discarded_synthetic_sections(layout);
    fill_outputs(layout);
    apply_section_starts(layout);
    set_pure_code_apart(layout);
    if (layout->follows_script) {
        insert_into_script(layout);
        plan_orphans(layout);
    } else {
        plan_default_order(layout);
    }
    number_outputs(layout);
    pass_on_load_regions(layout);
    while (program->options->placement.spills_sections && spill_sections(layout, program)) {
        fill_outputs(layout);
        number_outputs(layout);
    }
    follow_link_order(layout);
    struct output_section *text = writable_output(layout, find_output(layout, ".text"));
    if (text && layout->program->options->paging == PAGING_OMAGIC)
        text->flags |= SHF_WRITE;
    report_orphans(layout);
    check_cross_references(layout);
    check_array_boundaries(layout);
}
