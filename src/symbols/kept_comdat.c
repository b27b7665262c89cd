/* Redirects the section symbols of discarded COMDAT sections to the copies that are kept. */
#include "symbols/kept_comdat.h"

#include "base/scheduler.h"

struct kept_group {
    uint32_t object;
    uint32_t section; /* The id of the group's first section, or zero if it has none. */
};

struct redirector {
    struct program *program;
    struct kept_group *kept; /* Indexed by the id of the group's signature. */
    bool code_may_move;
};

static const struct group *group_of(const struct object *object, uint32_t section_index)
{
    uint32_t number = object->section_groups[section_index];
    return number ? &object->groups.items[number - 1] : NULL;
}

static void note_kept_groups(void *context, size_t rank)
{
    const struct redirector *redirector = context;
    const struct linked_object *object = &redirector->program->objects.items[rank];
    for (uint32_t index = object->source->section_groups ? object->source->file.section_count : 0;
         index-- > 0;) {
        const struct group *group = object->section_ids[index] ? group_of(object->source, index) : NULL;
        if (group && group->signature)
            redirector->kept[group->signature] = (struct kept_group){ rank, object->section_ids[index] };
    }
}

/* The kept group's copy of a discarded section. Names are long and far away, so they are compared only if the
 * groups differ in size or the flags leave a choice. */
static uint32_t find_counterpart(const struct program *program, struct kept_group kept,
                                 const struct object *discarder, uint32_t index)
{
    const struct linked_object *object = &program->objects.items[kept.object];
    const struct elf_file *file = &object->source->file;
    const struct group *group = group_of(object->source, program->sections[kept.section].index);
    if (file->sections[group->section].type != SHT_GROUP)
        return kept.section;
    const uint8_t *members = elf_section_contents(file, group->section);
    uint64_t size = file->sections[group->section].size;
    uint32_t alike = 0;
    size_t alike_count = 0;
    for (uint64_t offset = 4; offset < size; offset += 4) {
        uint32_t id = object->section_ids[read_number(file->format, members + offset, 4)];
        if (id && program->sections[id].flags == discarder->file.sections[index].flags) {
            alike = id;
            alike_count++;
        }
    }
    if (alike_count == 1 && group->content_count == group_of(discarder, index)->content_count)
        return alike;
    const char *name = elf_section_name(&discarder->file, index);
    for (uint64_t offset = 4; offset < size; offset += 4) {
        uint32_t member = read_number(file->format, members + offset, 4);
        if (object->section_ids[member] && text_equals(elf_section_name(file, member), name))
            return object->section_ids[member];
    }
    return 0;
}

static void redirect_symbol(const struct redirector *redirector, const struct object *object,
                            struct symbol *symbol)
{
    const struct program *program = redirector->program;
    uint32_t index = elf_symbol_section(&object->file, &object->table, symbol->index);
    const struct group *group = group_of(object, index);
    if (!group || !group->discarded || !redirector->kept[group->signature].section)
        return;
    struct kept_group kept = redirector->kept[group->signature];
    uint32_t id = group->content_count == 1 ? kept.section : find_counterpart(program, kept, object, index);
    const struct input_section *kept_section = &program->sections[id];
    const struct elf_section *header = &object->file.sections[index];
    bool has_size = (header->flags & SHF_COMPRESSED) || kept_section->size == header->size;
    if (kept_section->kind != SECTION_PLAIN || !has_size
        || (kept_section->flags ^ header->flags) & (SHF_ALLOC | SHF_EXECINSTR))
        return;
    /* An update could move the code or the type unit, and it can only mend references that name a global
     * symbol. */
    if ((is_allocated(kept_section) || kept_section->family == FAMILY_DEBUG_INFO)
        && redirector->code_may_move)
        return;
    symbol->section = id;
    symbol->flags &= ~SYMBOL_DISCARDED;
}

static void redirect_object(void *context, size_t rank)
{
    const struct redirector *redirector = context;
    const struct linked_object *object = &redirector->program->objects.items[rank];
    const struct object *source = object->source;
    for (uint32_t i = 1;
         object->has_debug_information && source->section_groups && i < source->table.first_global; i++) {
        struct symbol *symbol = &WRITABLE(redirector->program->symbols)[source->symbol_ids[i]];
        if ((symbol->flags & SYMBOL_DISCARDED) && symbol->type == STT_SECTION)
            redirect_symbol(redirector, source, symbol);
    }
}

void redirect_to_kept_groups(struct program *program, bool code_may_move)
{
    bool is_needed = false;
    FOR_EACH(object, &program->objects)
        is_needed |= object->has_debug_information && object->source->groups.count;
    if (!is_needed)
        return;
    struct redirector redirector = { program, NEW_ARRAY(struct kept_group, program->global_count),
                                     code_may_move };
    parallel_for(program->objects.count, note_kept_groups, &redirector);
    parallel_for(program->objects.count, redirect_object, &redirector);
}
