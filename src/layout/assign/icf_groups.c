/* A program can reach a section through symbols that a script puts around it, without any relocation. So
 * such code must stay between its symbols, and such data may be a table, whose equal entries all count. */
#include "layout/assign/icf_groups.h"

#include "base/text.h"

struct fold_groups {
    const struct layout *layout;
    bool *has_symbols; /* By output number. */
};

static bool defines_symbols(const struct section_description *description)
{
    FOR_EACH(statement, &description->statements) {
        if (statement->kind == STATEMENT_ASSIGNMENT && statement->assignment.symbol)
            return true;
    }
    return false;
}

static bool may_be_table_entry(const struct fold_groups *groups, const struct input_section *section,
                               const struct output_section *output)
{
    if (!output->description || (section->flags & SHF_EXECINSTR) || section->family == FAMILY_EXCEPTION_TABLE)
        return false;
    /* The bounds of an output with a name of its own can be had from outside it. */
    return groups->has_symbols[output->number]
           || !text_equals(output->name, output_name_of(&known_sections[section->family]));
}

/* A group has the number of its first rule. */
static uint32_t group_of(const void *context, uint32_t id)
{
    const struct fold_groups *groups = context;
    const struct layout *layout = groups->layout;
    const struct output_section *output = output_of(layout, id);
    if (may_be_table_entry(groups, &layout->program->sections[id], output))
        return NO_DESTINATION;
    return groups->has_symbols[output->number] ? layout->section_rules[id] : output->rules.items[0];
}

struct destinations find_icf_groups(const struct layout *layout)
{
    struct fold_groups groups = { layout, NEW_ARRAY(bool, layout->outputs.count) };
    FOR_EACH(output, &layout->outputs) {
        const struct section_description *description = (*output)->description;
        groups.has_symbols[(*output)->number] = description && defines_symbols(description);
    }
    return (struct destinations){ group_of, copy_of(&groups, sizeof groups) };
}
