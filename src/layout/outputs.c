/* Creates output sections, rules and steps. */
#include "layout/outputs.h"

const struct output_section *find_output(const struct layout *layout, const char *name)
{
    return string_map_find(&layout->outputs_by_name, name, strlen(name));
}

/* Creates an output section without looking its name up. With -r there are many such tables, so that
 * matters. */
static struct output_section *create_table(struct layout *layout, const char *name)
{
    struct output_section *output = NEW(struct output_section);
    *output = (struct output_section){
        .name = name, .known = &known_sections[FAMILY_NONE], .number = layout->outputs.count, .alignment = 1
    };
    PUSH(&layout->outputs, output);
    return output;
}

struct output_section *create_output(struct layout *layout, const char *name, uint64_t flags)
{
    struct output_section *output = create_table(layout, name);
    output->known = row_named(layout->program->target, name);
    output->flags = flags;
    return output;
}

struct output_section *append_group_output(struct layout *layout, uint32_t number)
{
    struct output_section *output = create_table(layout, ".group");
    output->type = SHT_GROUP;
    output->alignment = output->entry_size = 4;
    output->index = 1 + number;
    return output;
}

struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment)
{
    struct output_section *output = create_table(layout, name);
    output->type = type;
    output->alignment = alignment;
    output->index = layout->header_count++;
    if (type != SHT_RELA && type != SHT_REL)
        *string_map_slot(&layout->outputs_by_name, name, strlen(name)) = output;
    return output;
}

uint32_t add_rule(struct layout *layout, struct rule rule)
{
    PUSH(&writable_output(layout, rule.output)->rules, layout->rules.count);
    PUSH(&layout->rules, rule);
    return layout->rules.count - 1;
}

uint32_t rule_for_named(struct layout *layout, struct output_section *output)
{
    if (!output->rule_by_name)
        output->rule_by_name =
            add_rule(layout, (struct rule){ .output = output, .sorting.first = SORT_NEVER });
    return output->rule_by_name;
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
