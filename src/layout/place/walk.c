/* Gives each output section its VMA and LMA, in one walk over the plan. */
#include "layout/place/walk.h"

#include "layout/outputs.h"
#include "layout/place/assignments.h"
#include "layout/place/contents.h"
#include "layout/place/data_segment.h"
#include "layout/place/placer.h"
#include "layout/place/regions.h"
#include "layout/place/segments.h"
#include "symbols/script_symbols.h"

#include <inttypes.h>

void note_result(struct placer *placer, uint64_t value)
{
    bool is_new = placer->result_count == placer->results.count;
    if (is_new)
        PUSH(&placer->results, value);
    uint64_t *earlier = &placer->results.items[placer->result_count++];
    if ((is_new || *earlier != value) && !placer->has_changed) {
        placer->has_changed = true;
        placer->changed_step = placer->step;
    }
    *earlier = value;
}

static void set_dot(struct placer *placer, uint64_t address)
{
    placer->evaluation.dot = placer->anywhere.next = address;
}

/* A new segment starts on a new page in memory. In the file it may share a page with the one before, except
 * under -z separate-code. */
static void start_new_page(struct placer *placer, bool to_code)
{
    const struct layout *layout = placer->layout;
    uint64_t dot = placer->evaluation.dot;
    if (layout->separates_code && (to_code || placer->in_code))
        dot = align_up(dot, layout->common_page_size);
    if (layout->program->options->placement.separate_segments)
        dot = align_up(dot, layout->max_page_size);
    set_dot(placer, align_up(dot, layout->max_page_size) + dot % layout->max_page_size);
    placer->in_code = to_code;
}

/* Returns the value rounded up to a power of two, or zero if there is no expression. */
static uint64_t evaluate_alignment(struct placer *placer, const struct expression *expression)
{
    if (!expression)
        return 0;
    uint64_t value = evaluate_to_integer(&placer->evaluation, expression);
    if (value <= 1ULL << MAX_ALIGNMENT_LOG2)
        return 1ULL << log2_ceiling(value);
    if (placer->evaluation.final_pass)
        report_script_error(expression->location, "the alignment %" PRIu64 " is more than 256 MiB", value);
    return 1;
}

/* Each thread's TLS block is aligned as a whole, so its first section needs the strictest alignment of any.
 * What a script asks for the later sections is known from the previous walk. */
static void align_thread_block(const struct layout *layout, struct output_section *first)
{
    FOR_EACH(output, &layout->outputs) {
        if (is_thread_local(*output))
            first->alignment = MAX(first->alignment, (*output)->alignment);
    }
}

/* Returns the alignment that ALIGN asks for, or 1. */
static uint64_t settle_alignment(struct placer *placer, struct output_section *output)
{
    const struct section_description *description = description_of(output);
    uint64_t forced = evaluate_alignment(placer, description->input_alignment);
    if (forced != output->forced_alignment) {
        move_members(placer->layout, &placer->moved_runs);
        output->forced_alignment = forced;
        remeasure_runs(placer->layout, output);
    }
    uint64_t asked = evaluate_alignment(placer, description->alignment);
    output->alignment = MAX(output->member_alignment, asked);
    output->alignment =
        output->leading_member && !output->omitted ? MAX(output->alignment, forced) : output->alignment;
    if (is_thread_local(output) && !placer->thread_dot && !is_relocatable(placer->layout))
        align_thread_block(placer->layout, output);
    return MAX(asked, 1);
}

/* An empty section does not move the location counter, unless it defines a symbol or ends an overlay. */
static bool is_passed_over(const struct program *program, const struct output_section *output)
{
    if (!output->omitted || description_of(output)->overlay_end)
        return false;
    FOR_EACH(statement, &description_of(output)->statements) {
        if (statement->kind == STATEMENT_ASSIGNMENT && statement->assignment.symbol
            && assignment_is_active(program, &statement->assignment))
            return false;
    }
    return true;
}

/* Whether the section's address is zero. A debug section's always is, whatever a script says, because
 * references into it are offsets. */
static bool stands_at_zero(const struct layout *layout, const struct output_section *output)
{
    if (!(output->flags & SHF_ALLOC))
        return (!output->description && !output->fixed_address.given) || is_debug_name(output->name);
    return !output->description && is_relocatable(layout) && !output->fixed_address.given;
}

static struct region *region_of(struct placer *placer, const struct output_section *output, bool has_address)
{
    const struct layout *layout = placer->layout;
    if (output->region)
        return output->region;
    if (has_address || !layout->follows_script || !layout->regions.count || !(output->flags & SHF_ALLOC))
        return &placer->anywhere;
    struct region *region = region_by_attributes(layout, output);
    if (!region && placer->evaluation.final_pass && takes_memory(output) && !is_relocatable(layout))
        report_about_output(
            layout->program->options->placement.allow_overlaps ? SEVERITY_WARNING : SEVERITY_ERROR, output,
            "no memory region is specified for section %s, and none has its attributes", output->name);
    return region ? region : &placer->anywhere;
}

/* How an output section's VMA was chosen, which its LMA depends on. */
struct start {
    struct region *region;
    uint64_t asked_alignment;
    /* The alignment that was applied. An explicit address is not aligned for the members. */
    uint64_t alignment;
    uint64_t padding;
};

static struct start choose_address(struct placer *placer, struct output_section *output)
{
    const struct expression *given = description_of(output)->address;
    bool has_address = given || output->fixed_address.given;
    struct start start = { .region = region_of(placer, output, has_address),
                           .asked_alignment = settle_alignment(placer, output) };
    uint64_t address = start.region->next;
    if (output->fixed_address.given)
        address = output->fixed_address.value;
    else if (given)
        address = evaluate_to_integer(&placer->evaluation, given);
    else if (is_thread_local(output) && placer->thread_dot)
        address = MAX(address, placer->thread_dot);
    start.alignment = has_address ? start.asked_alignment : output->alignment;
    output->address = align_up(address, start.alignment);
    start.padding = output->address - address;
    output->dot_alignment = address == placer->evaluation.dot ? placer->dot_alignment : 0;
    return start;
}

static uint64_t choose_load_address(struct placer *placer, const struct output_section *output,
                                    struct start start)
{
    const struct section_description *description = description_of(output);
    /* A 32-bit kernel may compute its LMA by an addition that wraps around. */
    if (description->load_address)
        return evaluate_to_integer(&placer->evaluation, description->load_address)
               & address_mask(placer->layout->program->target->format);
    if (output->load_region && description->align_with_input)
        return output->load_region->next + start.padding;
    if (output->load_region)
        return align_up(output->load_region->next,
                        output->load_region == start.region ? start.alignment : start.asked_alignment);
    const struct output_section *latest = start.region->latest;
    if (!latest || !(output->flags & SHF_ALLOC)
        || (output->size && output->address < latest->address
            && output->size <= latest->address - output->address))
        return output->address;
    return align_up(output->address + (latest->load_address - latest->address), start.alignment);
}

static void remember_for_load_addresses(struct region *region, const struct output_section *output)
{
    if (output->load_region || !(output->flags & SHF_ALLOC) || is_tbss(output))
        return;
    bool moves_on =
        region->latest ? output->address >= region->latest->address : output->address != output->load_address;
    if (output->size || moves_on)
        region->latest = output;
}

static void step_over(struct placer *placer, const struct output_section *output, struct region *region)
{
    const struct section_description *description = description_of(output);
    uint64_t size = is_tbss(output) && !is_relocatable(placer->layout) ? 0 : output->size;
    placer->evaluation.dot = output->address + size;
    if (description->overlay_end)
        placer->evaluation.dot = evaluate_to_integer(&placer->evaluation, description->overlay_end);
    if (!(output->flags & SHF_ALLOC) && description->overlay_end)
        fill_region(region, output, placer->evaluation.dot);
    if (!(output->flags & SHF_ALLOC))
        return;
    if (is_thread_local(output))
        placer->thread_dot = output->address + output->size;
    fill_region(region, output, placer->evaluation.dot);
    if (output->load_region && output->load_region != region
        && (output->type != SHT_NOBITS || description->align_with_input))
        fill_region(output->load_region, output, output->load_address + size);
    placer->previous = takes_memory(output) && !is_thread_local(output) ? output : placer->previous;
    placer->dot_has_moved = false;
    placer->dot_alignment = 0;
}

static void place_output(struct placer *placer, struct output_section *output)
{
    const struct layout *layout = placer->layout;
    uint64_t dot = placer->evaluation.dot;
    if (stands_at_zero(layout, output)) {
        settle_alignment(placer, output);
        output->address = output->load_address = 0;
        place_contents(placer, output);
        placer->evaluation.dot = dot;
        return;
    }
    struct start start = choose_address(placer, output);
    place_contents(placer, output);
    placer->evaluation.dot = dot;
    output->load_address = count_from_top(layout, choose_load_address(placer, output, start));
    if (!is_relocatable(layout))
        remember_for_load_addresses(start.region, output);
    if (!is_passed_over(layout->program, output))
        step_over(placer, output, start.region);
}

/* The N of ". = ALIGN(N)" if a segment can have that alignment, or else zero. */
static uint64_t alignment_of_move(struct placer *placer, const struct expression *move)
{
    if (move->kind != EXPRESSION_ALIGN_DOT || !is_paged(placer->layout))
        return 0;
    uint64_t alignment = evaluate_to_integer(&placer->evaluation, move->operands[0]);
    return is_power_of_two(alignment) && alignment <= 1ULL << MAX_ALIGNMENT_LOG2 ? alignment : 0;
}

static void take_step(struct placer *placer, const struct step *step)
{
    struct output_section *output = writable_output(placer->layout, step->output);
    placer->step = step;
    if (!output) {
        if (step->statement->kind == STATEMENT_OUTPUT_SECTION)
            return;
        carry_out(placer, step->statement);
        placer->anywhere.next = placer->evaluation.dot;
        placer->dot_has_moved |= moves_dot(step->statement);
        if (moves_dot(step->statement) && !placer->evaluation.failed)
            placer->dot_alignment = alignment_of_move(placer, step->statement->assignment.value);
        return;
    }
    if (placer->layout->follows_script) {
        output->is_relro = placer->data.in_relro;
    } else if (output->is_relro || placer->data.in_relro || output->page_break) {
        if (!output->is_relro)
            set_dot(placer, follow_default_relro(placer, output, placer->evaluation.dot));
        if (output->page_break)
            start_new_page(placer, output->page_break == BREAK_TO_CODE);
        set_dot(placer, follow_default_relro(placer, output, placer->evaluation.dot));
    }
    place_output(placer, output);
    if (!placer->layout->program->inputs->script.statements.count)
        return;
    note_result(placer, output->address);
    note_result(placer, output->load_address);
    note_result(placer, output->size);
    note_result(placer, output->flags);
}

static void empty_regions(struct placer *placer)
{
    FOR_EACH(region, &placer->layout->regions) {
        placer->evaluates_regions = true;
        region->origin = region->next = evaluate_to_integer(&placer->evaluation, region->description->origin);
        region->length = evaluate_to_integer(&placer->evaluation, region->description->length);
        placer->evaluates_regions = false;
        region->misfit = region->latest = NULL;
        note_result(placer, region->origin);
        note_result(placer, region->length);
    }
}

static uint64_t first_address(struct placer *placer)
{
    const struct layout *layout = placer->layout;
    if (layout->follows_script || is_relocatable(layout))
        return 0;
    return layout->image_base + (layout->is_flat_image ? 0 : placer_queries.size_of_headers(placer));
}

/* Whether all sections stand at zero, so that none depends on another. */
static bool are_independent(const struct layout *layout)
{
    const struct program *program = layout->program;
    return is_relocatable(layout) && !program->inputs->script.statements.count
           && !program->options->section_starts.count;
}

static void place_independent_outputs(void *context, size_t begin, size_t end)
{
    struct placer placer = *(const struct placer *)context;
    placer.moved_runs = (id_vector){ 0 };
    for (size_t i = begin; i < end; i++) {
        const struct output_section *output = placer.layout->outputs.items[i];
        if (output->member_count)
            place_output(&placer, writable_output(placer.layout, output));
    }
    move_members(placer.layout, &placer.moved_runs);
}

void walk_plan(struct placer *placer)
{
    const struct layout *layout = placer->layout;
    placer->walk_number++;
    placer->step = placer->changed_step = NULL;
    placer->anywhere = (struct region){ .length = UINT64_MAX };
    placer->data = (struct data_segment){ .chosen_start = placer->data.chosen_start };
    placer->previous = NULL;
    placer->thread_dot = placer->dot_alignment = placer->result_count = 0;
    placer->in_code = placer->strings_are_placed = placer->dot_has_moved = placer->has_changed = false;
    set_dot(placer, first_address(placer));
    empty_regions(placer);
    if (are_independent(layout)) {
        parallel_for_ranges(layout->outputs.count, OUTPUTS_PER_TASK, place_independent_outputs, placer);
        return;
    }
    FOR_EACH_STEP(step, layout)
    take_step(placer, step);
    if (!layout->follows_script)
        follow_default_relro(placer, NULL, placer->evaluation.dot);
}
