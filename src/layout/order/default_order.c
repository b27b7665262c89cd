/* Sorts the output sections by zone and rank, and marks where new pages start. */
#include "layout/order/default_order.h"

#include "base/sort.h"
#include "layout/order/insert.h"
#include "layout/order/zones.h"
#include "layout/outputs.h"

static bool is_in_default_layout(const struct program *program, const struct output_section *output)
{
    return usual_zone(output->known) || (output->flags & (SHF_TLS | program->target->large_section_flag));
}

static uint64_t rank_output(const struct program *program, struct output_section *output)
{
    if (program->options->kind == OUTPUT_RELOCATABLE)
        return output->member_count ? output->members[0] : 0;
    if (output->fixed_address.given && !is_in_default_layout(program, output))
        output->beyond = BEYOND_END;
    enum zone zone = zone_of(program, output);
    output->is_relro = (zone == ZONE_TDATA || zone == ZONE_TBSS || zone == ZONE_RELRO)
                       && program->options->relro && program->options->paging == PAGING_NORMAL;
    if (zone == ZONE_TDATA || zone == ZONE_TBSS)
        output->flags |= SHF_WRITE;
    /* SHT_NOBITS works only at the end of a writable segment, as for .bss. Elsewhere the zeros must be in the
     * file. */
    if (output->type == SHT_NOBITS && (zone == ZONE_RELRO || zone_precedes(zone, ZONE_TDATA)))
        output->type = SHT_PROGBITS;
    return (uint64_t)zone << 8 | rank_in_zone(zone, output);
}

static bool is_ranked(const void *insertion_points, const struct output_section *output)
{
    return !output->description
           && (output->member_count || string_map_find(insertion_points, output->name, strlen(output->name)));
}

struct ranking {
    struct layout *layout;
    output_vector outputs;
    struct keyed *order;
    struct step *steps;
};

static void rank_outputs(void *context, size_t begin, size_t end)
{
    const struct ranking *ranking = context;
    for (size_t i = begin; i < end; i++) {
        struct output_section *output = writable_output(ranking->layout, ranking->outputs.items[i]);
        ranking->order[i] = (struct keyed){ rank_output(ranking->layout->program, output), i };
    }
}

static void link_steps(void *context, size_t begin, size_t end)
{
    const struct ranking *ranking = context;
    for (size_t i = begin; i < end; i++) {
        struct step *next = i + 1 < ranking->outputs.count ? &ranking->steps[i + 1] : NULL;
        ranking->steps[i] = (struct step){ next, ranking->outputs.items[ranking->order[i].value], NULL };
    }
}

static void plan_by_rank(struct layout *layout, const struct string_map *insertion_points)
{
    output_vector outputs = select_outputs(layout, is_ranked, insertion_points);
    struct ranking ranking = { layout, outputs, NEW_ARRAY(struct keyed, outputs.count),
                               NEW_ARRAY(struct step, outputs.count) };
    parallel_for_ranges(outputs.count, OUTPUTS_PER_TASK, rank_outputs, &ranking);
    ranking.order = sort_by_key(ranking.order, outputs.count);
    parallel_for_ranges(outputs.count, OUTPUTS_PER_TASK, link_steps, &ranking);
    layout->plan.next = outputs.count ? ranking.steps : NULL;
}

static bool needs_new_page(const struct layout *layout, const struct output_section *previous,
                           const struct output_section *output)
{
    const struct options *options = layout->program->options;
    uint64_t previous_flags = previous ? previous->flags : 0;
    uint64_t flags = output->flags;
    bool follows_zeros = previous && previous->type == SHT_NOBITS && output->type != SHT_NOBITS;
    if (follows_zeros || output->unique_segment || (previous && previous->unique_segment))
        return true;
    if (options->paging != PAGING_NORMAL)
        return options->paging == PAGING_NMAGIC && (flags & ~previous_flags & SHF_WRITE);
    /* Of the sections that implicit scripts add, only those that start a segment get this far. */
    if (output->is_appended)
        return output != previous;
    return (previous_flags ^ flags) & (layout->separates_code ? SHF_WRITE | SHF_EXECINSTR : SHF_WRITE);
}

/* Marks the sections that start a new page. A section that takes no memory goes with the next one that does,
 * and an inserted section counts as the one whose segment it joins. */
static void mark_page_breaks(struct layout *layout, const struct output_section **joined)
{
    const struct output_section *previous = NULL;
    struct output_section *leader = NULL;
    FOR_EACH_STEP(step, layout)
    {
        const struct output_section *output = step->output;
        leader = leader ? leader : writable_output(layout, step->output);
        if (!output || !takes_memory(output))
            continue;
        while (joined[output->number])
            output = joined[output->number];
        if (needs_new_page(layout, previous, output))
            leader->page_break = output->flags & SHF_EXECINSTR ? BREAK_TO_CODE : BREAK_TO_DATA;
        previous = output;
        leader = NULL;
    }
}

static void start_zones(struct layout *layout, enum zone first, enum zone last,
                        struct optional_number address)
{
    FOR_EACH_STEP(step, layout)
    {
        if (!address.given || !step->output || !takes_memory(step->output))
            continue;
        enum zone zone = zone_of(layout->program, step->output);
        if (!zone_precedes(zone, first) && !zone_precedes(last, zone)) {
            writable_output(layout, step->output)->fixed_address =
                (struct optional_number){ true, align_up(address.value, step->output->alignment) };
            return;
        }
    }
}

void plan_default_order(struct layout *layout)
{
    const struct placement_options *options = &layout->program->options->placement;
    struct string_map insertion_points = list_insertion_points(layout);
    struct step *script_steps = layout->plan.next;
    plan_by_rank(layout, &insertion_points);
    const struct output_section **joined = NEW_ARRAY(const struct output_section *, layout->outputs.count);
    if (script_steps)
        insert_script_steps(layout, script_steps, joined);
    if (is_relocatable(layout))
        return;
    mark_page_breaks(layout, joined);
    start_zones(layout, ZONE_READ_ONLY, ZONE_READ_ONLY, options->rodata_segment);
    start_zones(layout, ZONE_LARGE_BSS, ZONE_LARGE_DATA, options->large_data_segment);
}
