#include "relocate/groups.h"

#include "base/scheduler.h"
#include "layout/outputs.h"

struct surviving_group {
    const struct kept_relocations *kept;
    uint32_t flags;
    id_vector members; /* Header indexes. */
};

struct group_census {
    const struct layout *layout;
    uint32_t *firsts; /* By rank: the number of its first surviving group. One more follows, the total. */
};

static uint32_t group_of_live(const struct layout *layout, uint32_t id)
{
    return is_live(layout->liveness, id) ? surviving_group(layout->program, &layout->program->sections[id])
                                         : 0;
}

static void count_groups(void *context, size_t rank)
{
    const struct group_census *census = context;
    const struct linked_object *object = &census->layout->program->objects.items[rank];
    bool *is_counted = NEW_ARRAY(bool, object->source->groups.count + 1);
    uint32_t count = 0;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        uint32_t group = group_of_live(census->layout, id);
        count += group && !is_counted[group];
        is_counted[group] = true;
    }
    census->firsts[rank + 1] = count;
}

static const uint32_t *number_groups(const struct layout *layout)
{
    size_t object_count = layout->program->objects.count;
    struct group_census census = { layout, NEW_ARRAY(uint32_t, object_count + 1) };
    parallel_for(object_count, count_groups, &census);
    for (size_t rank = 0; rank < object_count; rank++)
        census.firsts[rank + 1] += census.firsts[rank];
    return census.firsts;
}

uint32_t count_surviving_groups(const struct layout *layout)
{
    const struct program *program = layout->program;
    return program->options->kind == OUTPUT_RELOCATABLE ? number_groups(layout)[program->objects.count] : 0;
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
    const uint32_t *firsts;
    uint32_t first_output; /* The number of the first group's output section. */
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

static void plan_group(const struct group_planner *planner, const struct linked_object *object,
                       const struct group *group, const id_vector *sections, uint32_t number)
{
    struct output_section *output =
        create_table_at(planner->layout, planner->first_output + number, ".group", SHT_GROUP, 4);
    output->entry_size = 4;
    output->index = 1 + number;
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
    output->link = planner->kept->symbols->output;
    output->info = signature_index(planner, object->source, group, output, sections->items[0]);
    output->generator = generate_whole(write_group, surviving, 4 * (1 + (uint64_t)surviving->members.count));
}

static void plan_object_groups(void *context, size_t rank)
{
    const struct group_planner *planner = context;
    const struct linked_object *object = &planner->layout->program->objects.items[rank];
    size_t count = object->source->groups.count;
    id_vector *sections = NEW_ARRAY(id_vector, count);
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        uint32_t group = group_of_live(planner->layout, id);
        if (group)
            PUSH(&sections[group - 1], id);
    }
    uint32_t number = planner->firsts[rank];
    for (size_t i = 0; i < count; i++) {
        if (sections[i].count)
            plan_group(planner, object, &object->source->groups.items[i], &sections[i], number++);
    }
}

void plan_groups(const struct kept_relocations *kept, struct layout *layout)
{
    size_t object_count = layout->program->objects.count;
    const uint32_t *firsts = number_groups(layout);
    struct group_planner planner = { kept, layout, firsts, reserve_outputs(layout, firsts[object_count]) };
    parallel_for(object_count, plan_object_groups, &planner);
}
