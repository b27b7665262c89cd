/* The section groups of a relocatable output. Each member has an output section to itself. */
#include "relocate/kept.h"

struct surviving_group {
    const struct kept_relocations *kept;
    uint32_t flags;
    id_vector members; /* Header indexes. */
};

typedef void group_visitor(void *context, const struct linked_object *object, const struct group *group,
                           const id_vector *sections);

static void visit_groups(const struct layout *layout, group_visitor *visit, void *context)
{
    const struct program *program = layout->program;
    FOR_EACH(object, &program->objects) {
        size_t count = object->source->groups.count;
        id_vector *sections = NEW_ARRAY(id_vector, count + 1);
        for (uint32_t id = object->first_section; count && id < object->end_section; id++) {
            if (is_live(layout->liveness, id))
                PUSH(&sections[surviving_group(program, &program->sections[id])], id);
        }
        for (size_t i = 0; i < count; i++) {
            if (sections[i + 1].count)
                visit(context, object, &object->source->groups.items[i], &sections[i + 1]);
        }
    }
}

static void count_group(void *context, const struct linked_object *object, const struct group *group,
                        const id_vector *sections)
{
    (void)object, (void)group, (void)sections;
    (*(uint32_t *)context)++;
}

uint32_t count_surviving_groups(const struct layout *layout)
{
    uint32_t count = 0;
    if (layout->program->options->kind == OUTPUT_RELOCATABLE)
        visit_groups(layout, count_group, &count);
    return count;
}

static void write_group(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct surviving_group *group = context;
    const struct elf_format *format = group->kept->rules->target->format;
    to = write_number(format, to, 4, group->flags);
    FOR_EACH(index, &group->members)
        to = write_number(format, to, 4, *index);
}

struct group_planner {
    const struct kept_relocations *kept;
    struct layout *layout;
    uint32_t count;
};

static uint32_t signature_index(const struct group_planner *planner, const struct object *source,
                                const struct group *group, const struct output_section *output,
                                uint32_t first_member)
{
    const struct symbol_table_plan *symbols = planner->kept->symbols;
    uint32_t index = source->file.sections[group->section].info;
    uint32_t id = source->symbol_ids[index < source->table.count ? index : 0];
    if (index < source->table.first_global && is_in_group_section(source, index))
        symbols->groups[id] = output;
    if (symbols->indexes[id])
        return symbols->indexes[id];
    /* A section symbol gives the group that section's name. */
    const struct symbol *symbol = &planner->layout->program->symbols[id];
    bool names_section = symbol->type == STT_SECTION && is_live(planner->layout->liveness, symbol->section);
    if (!names_section && group->signature)
        report_error("%s: the signature of group section %u is not in the output", object_name(source),
                     group->section);
    return symbols
        ->section_symbols[output_of(planner->layout, names_section ? symbol->section : first_member)->index];
}

static void plan_group(void *context, const struct linked_object *object, const struct group *group,
                       const id_vector *sections)
{
    struct group_planner *planner = context;
    const struct elf_file *file = &object->source->file;
    struct surviving_group *surviving = NEW(struct surviving_group);
    surviving->kept = planner->kept;
    surviving->flags = read_number(file->format, elf_section_contents(file, group->section), 4);
    FOR_EACH(id, sections) {
        uint32_t index = output_of(planner->layout, *id)->index;
        PUSH(&surviving->members, index);
        if (planner->kept->sections[index])
            PUSH(&surviving->members, planner->kept->sections[index]->index);
    }
    struct output_section *output = append_group_output(planner->layout, planner->count++);
    output->link = planner->kept->symbols->output;
    output->info = signature_index(planner, object->source, group, output, sections->items[0]);
    output->generator = generate_whole(write_group, surviving, 4 * (1 + (uint64_t)surviving->members.count));
}

void plan_groups(const struct kept_relocations *kept, struct layout *layout)
{
    visit_groups(layout, plan_group, &(struct group_planner){ kept, layout, 0 });
}
