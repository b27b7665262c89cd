/* Looks for relocations between output sections that a script forbids. */
#include "layout/order/cross_references.h"

#include "base/scheduler.h"
#include "layout/outputs.h"
#include "sections/load.h"
#include "sections/relocations.h"
#include "symbols/describe.h"

enum {
    MEMBERS_PER_TASK = 256
};

struct reference_check {
    const struct layout *layout;
    const struct output_section *from;
    const bool *is_barred; /* By output index. */
};

static void check_section(const struct reference_check *check, const struct input_section *section,
                          struct scratch *scratch)
{
    const struct program *program = check->layout->program;
    const struct linked_object *object = object_of(program, section);
    const struct elf_relocation *relocations = relocations_of(section, program->target, scratch);
    for (size_t i = 0; i < section->relocation_count; i++) {
        uint32_t index = relocation_symbol(&relocations[i]);
        uint32_t id = index < object->source->table.count ? object->source->symbol_ids[index] : 0;
        const struct symbol *symbol = &program->symbols[id];
        if (!symbol->section || !is_live(check->layout->liveness, symbol->section))
            continue;
        const struct output_section *to = output_of(check->layout, symbol->section);
        if (to != check->from && !to->omitted && check->is_barred[to->index])
            report_error("%s: prohibited cross reference from %s to '%s' in %s",
                         describe_place(object, section, relocations[i].offset), check->from->name,
                         readable_name(program, id), to->name);
    }
}

static void check_members(void *context, size_t begin, size_t end)
{
    const struct reference_check *check = context;
    struct scratch scratch = { 0 };
    for (size_t i = begin; i < end; i++) {
        const struct input_section *section = &check->layout->program->sections[check->from->members[i]];
        if (section->relocation_count)
            check_section(check, section, &scratch);
    }
}

void check_cross_references(const struct layout *layout)
{
    FOR_EACH(rule, &layout->program->inputs->script.cross_reference_rules) {
        bool *is_barred = NEW_ARRAY(bool, layout->header_count);
        for (size_t i = 0; i < rule->sections.count && (i == 0 || !rule->only_to_first); i++) {
            const struct output_section *to = find_output(layout, rule->sections.items[i]);
            if (to && !to->omitted)
                is_barred[to->index] = true;
        }
        FOR_EACH(name, &rule->sections) {
            struct reference_check check = { layout, find_output(layout, *name), is_barred };
            if (check.from)
                parallel_for_ranges(check.from->member_count, MEMBERS_PER_TASK, check_members, &check);
        }
    }
}
