#include "relink/incremental/record/lists.h"

#include "layout/order/sort_members.h"
#include "layout/outputs.h"
#include "sections/load.h"
#include "sections/relocations.h"
#include "targets/adjustments.h"

static int32_t priority_of(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    if (!(output_of(layout, id)->known->traits & NAME_SORTED_BY_PRIORITY))
        return 0;
    return (int32_t)init_priority(section, section_name(object_of(layout->program, section), section));
}

bool is_plain_entry(const struct program *program, const struct input_section *section)
{
    if (section->object == INTERNAL_OBJECT || is_common_family(section->family))
        return false;
    uint64_t flags = section_header(object_of(program, section), section)->flags;
    return !(flags & (SHF_MERGE | SHF_LINK_ORDER)) && (flags & (SHF_ALLOC | SHF_GROUP)) != SHF_GROUP;
}

static bool has_plain_entries_in_order(const struct layout *layout, const struct output_section *output)
{
    for (uint32_t i = 0; i < output->member_count; i++) {
        uint32_t id = output->members[i];
        uint32_t previous = output->members[i ? i - 1 : 0];
        int by_priority = compare_numbers((uint64_t)priority_of(layout, previous) - INT32_MIN,
                                          (uint64_t)priority_of(layout, id) - INT32_MIN);
        if (!is_plain_entry(layout->program, &layout->program->sections[id]) || by_priority > 0
            || (by_priority == 0 && previous > id))
            return false;
    }
    return output->member_count > 0 && output->islands.count == 0;
}

static bool is_enclosed(const struct program *program, const char *name)
{
    unsigned flags = program->symbols[find_symbol(program, join_texts("__start_", name))].flags
                     | program->symbols[find_symbol(program, join_texts("__stop_", name))].flags;
    return flags & SYMBOL_ENCLOSING;
}

bool may_rely_on_neighbours(const struct program *program, const char *name, uint64_t flags)
{
    return (flags & SHF_ALLOC) && shared_row_matching(name) == &known_sections[FAMILY_NONE]
           && !target_row_matching(program->target, name) && !is_enclosed(program, name);
}

/* These have rows only to say where they go or that they stay. glibc finds its stdio tables between __start_
 * and __stop_, and tracers expect the one byte of .stapsdt.base at the start of that section. */
static bool is_known_list(const struct known_section *row)
{
    return row == shared_row_named("__libc_IO_vtables") || row == shared_row_named(".stapsdt.base");
}

bool may_be_list(const struct options *options, const struct known_section *row, uint32_t type,
                 uint64_t flags)
{
    if (flags & SHF_TLS)
        return !is_executable(options)
               && row == &known_sections[type == SHT_NOBITS ? FAMILY_TBSS : FAMILY_TDATA];
    if (row->update != UPDATE_IN_PLACE)
        return false;
    if (!(flags & SHF_ALLOC) || row->type == SHT_INIT_ARRAY || row->type == SHT_FINI_ARRAY
        || row->type == SHT_PREINIT_ARRAY)
        return true;
    return (row == &known_sections[FAMILY_NONE] || is_known_list(row)) && type != SHT_NOTE;
}

static bool belong_together(const struct program *program, const struct output_section *left,
                            const struct output_section *right)
{
    return left->flags == right->flags && may_rely_on_neighbours(program, left->name, left->flags)
           && may_rely_on_neighbours(program, right->name, right->flags);
}

const bool *find_lists(const struct layout *layout)
{
    bool *is_list = NEW_ARRAY(bool, layout->header_count);
    const struct output_section *previous = NULL;
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        if (output->omitted)
            continue;
        is_list[output->index] =
            may_be_list(layout->program->options, output->known, output->type, output->flags)
            && has_plain_entries_in_order(layout, output);
        if (previous && belong_together(layout->program, previous, output))
            is_list[previous->index] = is_list[output->index] = false;
        previous = output;
    }
    return is_list;
}

static bool is_target_of_relocation(const struct program *program, const struct linked_object *object,
                                    uint32_t symbol_index)
{
    struct scratch scratch = { 0 };
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        if (section->kind == SECTION_UNUSED)
            continue;
        const struct elf_relocation *relocations = relocations_of(section, program->target, &scratch);
        for (uint32_t i = 0; i < section->relocation_count; i++) {
            if (relocation_symbol(&relocations[i]) == symbol_index)
                return true;
        }
    }
    return false;
}

/* A section symbol, or ARM's mapping symbol for data. Any word of a list is data, so that may stay behind. */
static bool is_added_by_assembler(const struct object *object, uint32_t index)
{
    const char *name = object_symbol_name(object, index);
    return ELF64_ST_TYPE(object->table.symbols[index].info) == STT_SECTION
           || (index < object->table.first_global && is_mapping_name(name));
}

static bool is_pointed_at(const struct program *program, const struct input_section *section)
{
    const struct linked_object *object = object_of(program, section);
    const struct symbol_table *table = &object->source->table;
    for (uint32_t i = 1; i < table->count; i++) {
        if (elf_symbol_section(&object->source->file, table, i) == section->index
            && (!is_added_by_assembler(object->source, i) || is_target_of_relocation(program, object, i)))
            return true;
    }
    return false;
}

/* Such pointers mean the same wherever they lie, and the state has no record of where that is. */
static bool holds_only_own_addresses(const struct program *program, const struct input_section *section)
{
    const struct symbol_table *table = &object_of(program, section)->source->table;
    struct scratch scratch = { 0 };
    const struct elf_relocation *relocations = relocations_of(section, program->target, &scratch);
    for (uint32_t i = 0; i < section->relocation_count; i++) {
        const struct howto *howto = howto_of(program->target, relocations[i].info);
        if (howto->term != TERM_SYMBOL || howto->origin != FROM_ZERO
            || relocation_symbol(&relocations[i]) >= table->first_global)
            return false;
    }
    return true;
}

/* Finding out takes a pass over the object's symbols, which pays only for the lists that many objects add to.
 */
static bool can_slide(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    bool is_worth_asking =
        !is_allocated(section) || (output_of(layout, id)->known->traits & NAME_SORTED_BY_PRIORITY);
    /* The lines of a map are recorded with their objects. */
    return is_worth_asking && !layout->program->options->reports.map_file && !(section->flags & SHF_GROUP)
           && holds_only_own_addresses(layout->program, section) && !is_pointed_at(layout->program, section);
}

struct entry_record describe_entry(const struct layout *layout, uint32_t section, uint32_t number)
{
    const struct input_section *input = &layout->program->sections[section];
    return (struct entry_record){ .size = input->size,
                                  .object = number,
                                  .priority = priority_of(layout, section),
                                  .alignment_log2 = input->alignment_log2,
                                  .can_slide = can_slide(layout, section) };
}

struct describer {
    const struct layout *layout;
    const struct output_section *output;
    struct entry_record *entries;
};

static void describe_member(void *context, size_t index)
{
    const struct describer *describer = context;
    const struct layout *layout = describer->layout;
    uint32_t id = describer->output->members[index];
    describer->entries[index] = describe_entry(layout, id, layout->program->sections[id].object);
    describer->entries[index].offset = layout->section_addresses[id] - describer->output->address;
}

void record_lists(struct state *state, const struct layout *layout)
{
    const bool *is_list = find_lists(layout);
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        if (output->omitted || !is_list[output->index])
            continue;
        struct output_record *record = &state->outputs.items[output->index];
        struct describer describer = { layout, output, NEW_ARRAY(struct entry_record, output->member_count) };
        parallel_for(output->member_count, describe_member, &describer);
        record->is_list = true;
        store_replace(&state->store, &record->entries, describer.entries,
                      output->member_count * sizeof *describer.entries);
    }
}
