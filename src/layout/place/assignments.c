/* Carries out a script's assignments, and supplies the values that its expressions ask for. */
#include "layout/place/assignments.h"

#include "layout/addresses.h"
#include "layout/outputs.h"
#include "layout/place/data_segment.h"
#include "layout/place/placer.h"
#include "layout/place/regions.h"
#include "layout/place/walk.h"
#include "script/visit_symbols.h"
#include "symbols/script_symbols.h"

static bool is_assigned_yet(const struct placer *placer, const struct symbol *symbol)
{
    return symbol->strength == STRENGTH_LINKER
           && placer->anchors[symbol->index].assigned_in == placer->walk_number;
}

/* Returns the symbol that a name means at this point of the walk. As in GNU ld, a name that the script
 * assigns later has that value here too: "a = f; f = g;" makes a the same as g. It keeps the input's
 * definition only if the script builds on that, as in "f = f + 4;". */
static const struct symbol *current_meaning(const struct placer *placer, const char *name)
{
    const struct program *program = placer->layout->program;
    const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
    if (symbol->strength != STRENGTH_LINKER || is_assigned_yet(placer, symbol))
        return symbol;
    const struct anchor *anchor = &program->anchors.items[symbol->index];
    if (anchor->kind != ANCHOR_ASSIGNMENT || !is_defined_here(&anchor->overridden))
        return symbol;
    bool is_replaced =
        (anchor->overridden.flags & SYMBOL_ASSIGNED) && placer->anchors[symbol->index].is_known;
    return is_replaced ? symbol : &anchor->overridden;
}

static void update_inputs(struct placer *placer, const struct symbol *symbol)
{
    move_members(placer->layout, &placer->moved_runs);
    if ((symbol->flags & SYMBOL_MERGED) && !placer->strings_are_placed) {
        place_all_strings(placer->layout);
        placer->strings_are_placed = true;
    }
}

static bool find_value(void *context, const char *name, struct script_value *value)
{
    struct placer *placer = context;
    const struct symbol *symbol = current_meaning(placer, name);
    const struct anchor_state *anchor =
        symbol->strength == STRENGTH_LINKER && !symbol->section ? &placer->anchors[symbol->index] : NULL;
    if (symbol->section)
        update_inputs(placer, symbol);
    uint64_t address;
    if (!is_defined_here(symbol) || (anchor && !anchor->is_known)
        || compute_address(placer->layout, symbol, 0, &address) != REACHED)
        return false;
    const struct output_section *output =
        anchor && anchor->is_absolute ? NULL : output_of_symbol(placer->layout, symbol);
    *value = (struct script_value){ output ? VALUE_RELATIVE : VALUE_ABSOLUTE,
                                    address - (output ? output->address : 0), output };
    return true;
}

static bool is_function_with_mode(void *context, const char *name)
{
    const struct placer *placer = context;
    return has_mode_bit(placer->layout->program, current_meaning(placer, name));
}

static bool is_defined(void *context, const char *name)
{
    const struct placer *placer = context;
    const struct program *program = placer->layout->program;
    const struct symbol *symbol = current_meaning(placer, name);
    /* As in GNU ld, MEMORY sees the constants that are assigned later, as by a --defsym after the script. */
    bool is_constant = symbol->strength == STRENGTH_LINKER && placer->anchors[symbol->index].is_known
                       && placer->anchors[symbol->index].is_absolute
                       && !program->anchors.items[symbol->index].provider;
    return is_defined_by_input(program, name) || is_assigned_yet(placer, symbol)
           || (placer->evaluates_regions && is_constant);
}

static const void *find_section(void *context, const char *name)
{
    const struct placer *placer = context;
    if (!text_equals(name, NEXT_SECTION))
        return find_output(placer->layout, name);
    const struct step *step = placer->step ? placer->step->next : NULL;
    while (step && (!step->output || step->output->omitted))
        step = step->next;
    return step ? step->output : NULL;
}

static struct section_extent extent_of(void *context, const void *section)
{
    (void)context;
    const struct output_section *output = section;
    /* The slack for updates is no part of the contents. It is not in the size until the section is placed. */
    uint64_t size = output->size - MIN(output->slack, output->size);
    return (struct section_extent){ output->address, output->load_address, size, output->alignment };
}

static bool find_region_extent(void *context, const char *name, uint64_t *origin, uint64_t *length)
{
    const struct region *region = find_region(((struct placer *)context)->layout, name);
    *origin = region ? region->origin : 0;
    *length = region ? region->length : 0;
    return region;
}

/* For SEGMENT_START. -Ttext names the segment "text" to GNU ld and ".text" to gold. Once the script has asked
 * for its value, the option no longer places the section itself. */
static struct optional_number take_over_section_start(struct layout *layout, const char *segment)
{
    const struct section_start *found = NULL;
    FOR_EACH(start, &layout->program->options->section_starts) {
        if (start->names_segment && text_equals(start->name + 1, segment + (*segment == '.')))
            found = start;
    }
    if (!found)
        return (struct optional_number){ 0 };
    struct output_section *output = writable_output(layout, find_output(layout, found->name));
    if (output && output->fixed_address.value == found->address)
        output->fixed_address.given = false;
    return (struct optional_number){ true, found->address };
}

static bool find_segment_start(void *context, const char *name, uint64_t *address)
{
    struct layout *layout = ((struct placer *)context)->layout;
    const struct options *options = layout->program->options;
    struct optional_number start = take_over_section_start(layout, name);
    if (text_equals(name, "text-segment"))
        start = options->image_base;
    else if (text_equals(name, "rodata-segment"))
        start = options->placement.rodata_segment;
    else if (text_equals(name, "ldata-segment"))
        start = options->placement.large_data_segment;
    *address = start.value;
    return start.given;
}

static uint64_t ask_for_headers(void *context)
{
    struct placer *placer = context;
    placer->asks_for_headers = true;
    return room_for_headers(placer);
}

const struct script_queries placer_queries = {
    find_value,         is_defined,         find_section,          extent_of,
    find_region_extent, find_segment_start, ask_for_headers,       start_data_segment,
    end_relro,          end_data_segment,   is_function_with_mode,
};

static bool can_hold_symbols(const struct output_section *output)
{
    return output && takes_memory(output) && !is_thread_local(output);
}

/* The section that a symbol between sections belongs to: the one before, unless the location counter has
 * moved since. */
static const struct output_section *section_at_dot(const struct placer *placer)
{
    if (placer->previous && !placer->dot_has_moved)
        return placer->previous;
    const struct step *step = placer->step;
    while (step && (!step->output || step->output->omitted))
        step = step->next;
    if (step && can_hold_symbols(step->output))
        return step->output;
    while (!placer->previous && step && !can_hold_symbols(step->output))
        step = step->next;
    return placer->previous ? placer->previous : step ? step->output : NULL;
}

static void assign_symbol(struct placer *placer, const struct assignment *assignment)
{
    struct layout *layout = placer->layout;
    const struct program *program = layout->program;
    const struct symbol *symbol = &program->symbols[find_symbol(program, assignment->symbol)];
    struct script_value value = evaluate_symbol_value(&placer->evaluation, assignment->value);
    const struct output_section *output = value.section;
    uint64_t address = value.value + (output ? output->address : 0);
    bool moves_with_program = is_position_independent(program->options) && !(symbol->flags & SYMBOL_ABSOLUTE);
    if (!output && (placer->evaluation.follows_dot || moves_with_program))
        output = section_at_dot(placer);
    WRITABLE_AT(placer->program->internal_symbols.items, symbol->index).value = address;
    WRITABLE_AT(layout->anchor_outputs, symbol->index) = output;
    /* In the final pass a failure has been reported, so treat the value as known to avoid further errors. */
    bool is_known = !placer->evaluation.failed || placer->evaluation.final_pass;
    placer->anchors[symbol->index] = (struct anchor_state){ is_known, !value.section, placer->walk_number };
    note_result(placer, address);
    note_result(placer, is_known);
}

void carry_out(struct placer *placer, const struct statement *statement)
{
    if (statement->kind == STATEMENT_ASSERT) {
        evaluate(&placer->evaluation, statement->assertion);
    } else if (!statement->assignment.symbol) {
        move_dot(&placer->evaluation, statement->assignment.value);
        note_result(placer, placer->evaluation.dot);
    } else if (assignment_is_active(placer->layout->program, &statement->assignment)) {
        assign_symbol(placer, &statement->assignment);
    }
}

static void check_assignment(void *context, const struct assignment *assignment,
                             struct script_location location)
{
    const struct placer *placer = context;
    const struct program *program = placer->layout->program;
    const struct symbol *symbol = &program->symbols[find_symbol(program, assignment->symbol)];
    if (assignment_is_active(program, assignment) && symbol->strength == STRENGTH_LINKER
        && !is_assigned_yet(placer, symbol) && (symbol->flags & SYMBOL_REQUIRED))
        report_script_error(location, "'%s' is used, but is assigned only in a section that is left out",
                            assignment->symbol);
}

void check_assignments(const struct placer *placer)
{
    visit_script_symbols(&placer->layout->program->inputs->script,
                         &(struct script_symbol_visitor){ check_assignment, NULL, (void *)placer });
}
