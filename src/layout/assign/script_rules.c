/* Turns a script's output sections into rules, and evaluates ONLY_IF_RO and ONLY_IF_RW. */
#include "layout/assign/script_rules.h"

#include "base/scheduler.h"
#include "layout/outputs.h"
#include "layout/place/regions.h"
#include "symbols/script_symbols.h"

/* --sort-section gives a sort key to patterns that have none, and a second key to those that have one. */
static struct sorting sorting_of(const struct options *options, const struct input_sections *inputs,
                                 const struct section_pattern *pattern)
{
    struct sorting sorting = { pattern->sort, pattern->then_sort, pattern->reverse, inputs->sort_files,
                               inputs->reverse_files };
    if (options->section_sorting != SECTIONS_UNSORTED
        && !(shared_row_named(pattern->name)->traits & NAME_ONE_FUNCTION)) {
        enum sort_key key = options->section_sorting == SECTIONS_BY_NAME ? SORT_BY_NAME : SORT_BY_ALIGNMENT;
        if (sorting.first == SORT_UNSPECIFIED)
            sorting.first = key;
        else if (sorting.first != SORT_NEVER && sorting.second == SORT_UNSPECIFIED)
            sorting.second = key;
    }
    sorting.first = sorting.first == SORT_UNSPECIFIED ? SORT_NEVER : sorting.first;
    return sorting;
}

static bool sort_alike(struct sorting left, struct sorting right)
{
    return left.first == right.first && left.second == right.second && left.reverse == right.reverse;
}

/* Adjacent patterns with the same sorting share a rule, so their sections are interleaved. */
static void add_input_rules(struct layout *layout, struct matcher *matcher, struct selector selector)
{
    const struct input_sections *inputs = selector.statement->input_sections;
    FOR_EACH(pattern, &inputs->sections) {
        struct rule rule = { .output = selector.output,
                             .statement = selector.statement,
                             .sorting = sorting_of(layout->program->options, inputs, pattern) };
        if (selector.output
            && (!selector.rule || !sort_alike(layout->rules.items[selector.rule].sorting, rule.sorting)))
            selector.rule = add_rule(layout, rule);
        selector.pattern = pattern;
        add_selector(matcher, selector);
    }
}

static struct output_section *add_described_output(struct layout *layout, struct matcher *matcher,
                                                   const struct statement *whole)
{
    const struct section_description *section = whole->output_section;
    bool is_appended = whole->position == POSITION_APPENDED;
    struct output_section *output = section->discard ? NULL : create_output(layout, section->name, 0);
    FOR_EACH(statement, &section->statements) {
        if (statement->kind == STATEMENT_INPUT_SECTIONS)
            add_input_rules(layout, matcher,
                            (struct selector){ .section = section,
                                               .statement = statement,
                                               .output = output,
                                               .is_appended = is_appended });
    }
    if (output) {
        output->description = section;
        output->is_appended = is_appended;
        output->region = region_named(layout, section->region, section->location);
        output->load_region = region_named(layout, section->load_region, section->location);
        output->segment_names = section->segments.count ? &section->segments : NULL;
    }
    return output;
}

static bool is_constrained(const struct section_description *section)
{
    return section->constraint == CONSTRAINT_ONLY_IF_READ_ONLY
           || section->constraint == CONSTRAINT_ONLY_IF_WRITABLE;
}

struct constraint_check {
    const struct program *program;
    const struct matcher *matcher;
    atomic_bool *meets_writable; /* By output number. */
};

/* A writable section makes each ONLY_IF_RO that matches it false, and is then offered to the next
 * statement. */
static void offer_writable_sections(void *context, size_t rank)
{
    const struct constraint_check *check = context;
    const struct linked_object *object = &check->program->objects.items[rank];
    struct object_matcher matcher = matcher_for_object(check->matcher, object);
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &check->program->sections[id];
        if (section->kind == SECTION_UNUSED || !(section->flags & SHF_WRITE))
            continue;
        for (const struct selector *selector = NULL;
             (selector = next_selector(&matcher, section, selector));) {
            if (selector->output && is_constrained(selector->section))
                check->meets_writable[selector->output->number] = true;
            if (selector->section->constraint != CONSTRAINT_ONLY_IF_READ_ONLY)
                break;
        }
    }
}

static bool is_void(const struct constraint_check *check, const struct output_section *output)
{
    return output && is_constrained(output->description)
           && check->meets_writable[output->number]
                  != (output->description->constraint == CONSTRAINT_ONLY_IF_WRITABLE);
}

static void apply_constraints(struct layout *layout, struct program *program, struct matcher *matcher)
{
    struct constraint_check check = { layout->program, matcher,
                                      NEW_ARRAY(atomic_bool, layout->outputs.count) };
    parallel_for(layout->program->objects.count, offer_writable_sections, &check);
    FOR_EACH(selector, &matcher->selectors)
        selector->is_void = is_void(&check, selector->output);
    const statement_vector *statements = &layout->program->inputs->script.statements;
    bool *left_out = NEW_ARRAY(bool, statements->count);
    FOR_EACH_STEP(step, layout)
    {
        left_out[step->statement - statements->items] = is_void(&check, step->output);
        step->output = is_void(&check, step->output) ? NULL : step->output;
    }
    withdraw_script_symbols(program, left_out);
}

void add_script_rules(struct layout *layout, struct program *program, struct matcher *matcher)
{
    struct step *last = &layout->plan;
    bool has_constraints = false;
    create_regions(layout);
    FOR_EACH(statement, &layout->program->inputs->script.statements) {
        last = add_step_after(last, NULL, statement);
        if (statement->kind == STATEMENT_OUTPUT_SECTION) {
            last->output = add_described_output(layout, matcher, statement);
            has_constraints |= is_constrained(statement->output_section);
        }
    }
    if (has_constraints)
        apply_constraints(layout, program, matcher);
}
