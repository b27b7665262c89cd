/* Limits identical code folding (ICF) under a script. A program can reach a section without any relocation,
 * through symbols that the script puts around it. So such code must stay between its symbols. Such data may
 * be a table, in which equal entries must all be kept. */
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
    /* If the output section has a name of the script's own choosing, symbols outside it may give its
     * bounds. */
    return groups->has_symbols[output->number]
           || !text_equals(output->name, output_name_of(&known_sections[section->family]));
}

/* Sections may fold only within a group, which is named by the index of its first rule. */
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
