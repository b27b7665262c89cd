/* Creates output sections, rules and steps. */
#include "layout/outputs.h"

const struct output_section *find_output(const struct layout *layout, const char *name)
{
    return string_map_find(&layout->outputs_by_name, name, strlen(name));
}

uint32_t reserve_outputs(struct layout *layout, size_t count)
{
    EXTEND(&layout->outputs, count);
    return layout->outputs.count - count;
}

struct output_section *create_table_at(struct layout *layout, uint32_t number, const char *name,
                                       uint32_t type, uint64_t alignment)
{
    struct output_section *output = NEW(struct output_section);
    *output = (struct output_section){ .name = name,
                                       .known = &known_sections[FAMILY_NONE],
                                       .number = number,
                                       .type = type,
                                       .alignment = alignment };
    WRITABLE_AT(layout->outputs.items, number) = output;
    return output;
}

struct output_section *create_output_at(struct layout *layout, uint32_t number, const char *name,
                                        uint64_t flags)
{
    struct output_section *output = create_table_at(layout, number, name, SHT_NULL, 1);
    output->known = row_named(layout->program->target, name);
    output->flags = flags;
    return output;
}

struct output_section *create_output(struct layout *layout, const char *name, uint64_t flags)
{
    return create_output_at(layout, reserve_outputs(layout, 1), name, flags);
}

struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment)
{
    struct output_section *output =
        create_table_at(layout, reserve_outputs(layout, 1), name, type, alignment);
    output->index = layout->header_count++;
    *string_map_slot(&layout->outputs_by_name, name, strlen(name)) = output;
    return output;
}

uint32_t reserve_rule(struct layout *layout)
{
    EXTEND(&layout->rules, 1);
    return layout->rules.count - 1;
}

static void set_rule(struct layout *layout, uint32_t index, struct rule rule)
{
    PUSH(&writable_output(layout, rule.output)->rules, index);
    WRITABLE_AT(layout->rules.items, index) = rule;
}

uint32_t add_rule(struct layout *layout, struct rule rule)
{
    uint32_t index = reserve_rule(layout);
    set_rule(layout, index, rule);
    return index;
}

void set_rule_by_name(struct layout *layout, struct output_section *output, uint32_t index)
{
    output->rule_by_name = index;
    set_rule(layout, index, (struct rule){ .output = output, .sorting.first = SORT_NEVER });
}

uint32_t rule_for_named(struct layout *layout, struct output_section *output)
{
    if (!output->rule_by_name)
        set_rule_by_name(layout, output, reserve_rule(layout));
    return output->rule_by_name;
}

void share_outputs(const struct layout *layout, task_function *function, void *context)
{
    const size_t worth_sharing = 1000;
    if (layout->outputs.count >= worth_sharing) {
        parallel_for(layout->outputs.count, function, context);
        return;
    }
    for (size_t index = 0; index < layout->outputs.count; index++)
        function(context, index);
}

struct step *add_step_after(struct step *previous, const struct output_section *output,
                            const struct statement *statement)
{
    struct step *step = NEW(struct step);
    *step = (struct step){ previous->next, output, statement };
    previous->next = step;
    return step;
}

const struct section_description *description_of(const struct output_section *output)
{
    static const struct section_description silent;
    return output->description ? output->description : &silent;
}

void report_about_output(enum severity severity, const struct output_section *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text_from_list(format, arguments);
    va_end(arguments);
    if (output->description)
        report_in_script(severity, output->description->location, "%s", message);
    else
        report(severity, "%s", message);
}
