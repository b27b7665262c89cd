/* Repeats the walk over the plan until addresses stop changing. */
#include "layout/place/place.h"

#include "layout/outputs.h"
#include "layout/place/anchors.h"
#include "layout/place/assignments.h"
#include "layout/place/checks.h"
#include "layout/place/data_segment.h"
#include "layout/place/execute_only.h"
#include "layout/place/islands.h"
#include "layout/place/offsets.h"
#include "layout/place/placer.h"
#include "layout/place/regions.h"
#include "layout/place/segments.h"
#include "layout/place/walk.h"

enum {
    /* After this many walks, the room for program headers may only grow. Their number may depend on that
     * room, and could otherwise alternate for ever. */
    WALKS_WITH_EXACT_ROOM = 4,
    LOWEST_MAPPED_ADDRESS = 0x10000, /* The usual vm.mmap_min_addr. */
};

static bool has_statements(const struct layout *layout)
{
    return layout->program->inputs->script.statements.count || layout->regions.count;
}

/* Returns true if anything differs from the previous walk. */
static bool walk_again(struct placer *placer, bool room_may_shrink)
{
    struct layout *layout = placer->layout;
    walk_plan(placer);
    plan_segments(placer);
    place_anchors(placer);
    size_t room =
        room_may_shrink ? layout->segments.count : MAX(layout->segments.count, placer->segment_room);
    bool room_changes = room != placer->segment_room;
    placer->segment_room = room;
    return placer->has_changed || room_changes;
}

static void report_unsettled(const struct step *step)
{
    const char *problem = format_text("the layout does not settle in %d passes", MAX_SCRIPT_PASSES);
    if (step && step->output)
        report_about_output(SEVERITY_ERROR, step->output, "%s: section %s keeps changing", problem,
                            step->output->name);
    else if (step)
        report_script_error(step->statement->location, "%s: this value keeps changing", problem);
    else
        report_error("%s: the memory regions or the number of segments keep changing", problem);
}

static void settle(struct placer *placer)
{
    for (unsigned walks = 1; !errors_reported() && walk_again(placer, walks <= WALKS_WITH_EXACT_ROOM);
         walks++) {
        if (walks == MAX_SCRIPT_PASSES)
            report_unsettled(placer->changed_step);
    }
}

static struct placer *create_placer(struct layout *layout, struct program *program)
{
    struct placer *placer = NEW(struct placer);
    *placer = (struct placer){
        .layout = layout,
        .program = program,
        .evaluation = { .queries = &placer_queries,
                        .context = placer,
                        .max_page_size = layout->max_page_size,
                        .common_page_size = layout->common_page_size,
                        .sane_expressions = program->inputs->script.sane_expressions },
        .anchors = NEW_ARRAY(struct anchor_state, program->anchors.count),
        .wants_executable_stack = !is_relocatable(layout) && stack_is_executable(program),
    };
    layout->anchor_outputs = NEW_ARRAY(const struct output_section *, program->anchors.count);
    return placer;
}

static void settle_with_data_start(struct placer *placer)
{
    placer->data.chosen_start.given = false;
    settle(placer);
    uint64_t natural_relro_end = placer->data.relro_end;
    if (choose_data_start(placer))
        settle(placer);
    /* A script's own padding can make the moved start cost a page more. If so, go back. */
    if (placer->data.relro_end > natural_relro_end) {
        placer->data.chosen_start.given = false;
        settle(placer);
    }
}

static bool overlap(const struct output_section *left, const struct output_section *right)
{
    return occupies_memory(left) && occupies_memory(right) && left->address < right->address + right->size
           && right->address < left->address + left->size;
}

/* -Ttext moves .text, but not the tables and code that come before it. If they are in its way, GNU ld gives
 * up, whereas gold links. We move them below it, and return true. */
static bool make_way_for_text(struct layout *layout)
{
    const struct options *options = layout->program->options;
    const struct output_section *text = find_output(layout, ".text");
    if (layout->follows_script || !text || !text->fixed_address.given || options->image_base.given
        || options->placement.allow_overlaps)
        return false;
    const struct output_section *const *outputs = layout->outputs.items;
    size_t leading_count = 0;
    uint64_t end = layout->image_base;
    for (; !outputs[leading_count]->fixed_address.given; leading_count++) {
        if (occupies_memory(outputs[leading_count]))
            end = outputs[leading_count]->address + outputs[leading_count]->size;
    }
    bool collides = false;
    for (size_t i = 0; i < leading_count; i++) {
        for (size_t j = leading_count; j < layout->outputs.count; j++)
            collides |= overlap(outputs[i], outputs[j]);
    }
    uint64_t room = align_up(end - layout->image_base, layout->max_page_size);
    if (!collides || is_position_independent(options) || text->address < LOWEST_MAPPED_ADDRESS + room)
        return false;
    layout->image_base = (text->address - room) & -layout->max_page_size;
    return true;
}

void place_sections(struct layout *layout, struct program *program)
{
    if (layout->placer)
        measure_stale_runs(layout);
    else
        layout->placer = create_placer(layout, program);
    struct placer *placer = layout->placer;
    settle_with_data_start(placer);
    if (make_way_for_text(layout))
        settle_with_data_start(placer);
    move_members(layout, &placer->moved_runs);
}

static void finish_output(void *context, size_t index)
{
    struct layout *layout = context;
    struct output_section *output = writable_output(layout, layout->outputs.items[index]);
    if (output->generator)
        output->size = generated_size(output->generator) + output->slack;
    while (output->address % output->alignment)
        output->alignment /= 2;
    sort_islands(output);
}

static void take_out_slack(void *context, size_t index)
{
    struct layout *layout = context;
    struct output_section *output = writable_output(layout, layout->outputs.items[index]);
    output->size -= output->slack - slack_inside(output);
}

void conclude_placement(struct layout *layout)
{
    struct placer *placer = layout->placer;
    if (has_statements(layout) || layout->program->inputs->script.has_segments) {
        placer->evaluation.final_pass = true;
        walk_again(placer, false);
        check_assignments(placer);
    }
    share_outputs(layout, finish_output, layout);
    check_regions(layout);
    check_placement(layout);
    make_code_unreadable(layout);
    if (!errors_reported())
        lay_out_file(layout);
    if (layout->program->options->incremental.mode != INCREMENTAL_OFF)
        share_outputs(layout, take_out_slack, layout);
}
