#include "relink/incremental/record/shares.h"

#include "base/sort.h"
#include "layout/outputs.h"
#include "relink/incremental/record/slack.h"

static bool holds_variables(const struct input_section *section, const struct output_section *output)
{
    return section->size && (section->flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC
           && section->kind != SECTION_FRAMES && !is_common_family(section->family) && output
           && !output->omitted && output->known->update == UPDATE_FREELY
           && !is_named_for(output, FAMILY_EXCEPTION_TABLE)
           && !(output->known->traits & NAME_EXCEPTION_TABLE);
}

/* The index of a variable that fills the section, or zero. */
static uint32_t find_only_variable(const struct object *object, const struct input_section *section)
{
    for (uint32_t i = 1; i < object->table.count; i++) {
        const struct elf_symbol *symbol = &object->table.symbols[i];
        bool is_variable = symbol_type(symbol) == STT_OBJECT || symbol_type(symbol) == STT_TLS;
        if (is_variable && symbol->size
            && elf_symbol_section(&object->file, &object->table, i) == section->index)
            return symbol->size == section->size ? i : 0;
    }
    return 0;
}

static bool has_function(const struct object *object)
{
    for (uint32_t i = 1; i < object->table.count; i++) {
        if (symbol_type(&object->table.symbols[i]) == STT_FUNC && object->table.symbols[i].size)
            return true;
    }
    return false;
}

/* `id` is the share's only section. */
static void look_for_marker(const struct recording *recording, struct share_record *share, uint32_t id)
{
    const struct program *program = &recording->link->program;
    const struct input_section *section = &program->sections[id];
    const struct object *object = object_of(program, section)->source;
    /* The libraries of C and C++ build no such tables, but have many variables that look like markers. */
    if ((section->flags & (SHF_GROUP | SHF_MERGE)) || is_runtime_archive(object->path))
        return;
    uint32_t index = find_only_variable(object, section);
    if (!index || program->symbols[object->symbol_ids[index]].section != id)
        return;
    share->name = index >= object->table.first_global ? recording->names[object->symbol_ids[index]] : 0;
    /* Libraries give each variable a member of its own as a matter of course. */
    share->has_object_to_itself = !object->member_name && !has_function(object);
    /* Any object may have one variable that starts out as zero, so that alone says too little. */
    share->may_be_marker = section->contents || (share->name && share->has_object_to_itself);
}

share_vector list_shares(const struct recording *recording, const struct linked_object *object)
{
    const struct layout *layout = &recording->link->layout;
    share_vector shares = { 0 };
    id_vector only_sections = { 0 }; /* Parallel to `shares`. Zero for one that has several. */
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        if (!is_live(layout->liveness, id) || !holds_variables(section, output_of(layout, id)))
            continue;
        uint64_t start = layout->section_addresses[id];
        struct share_record own = { .start = start,
                                    .end = start + section->size,
                                    .size = section->size,
                                    .object = recording->numbers[object->rank],
                                    .output = output_of(layout, id)->index,
                                    .alignment_log2 = section->alignment_log2,
                                    .is_irregular = section->flags & SHF_MERGE };
        size_t place = 0;
        while (place < shares.count && shares.items[place].output != own.output)
            place++;
        if (place == shares.count) {
            PUSH(&shares, own);
            PUSH(&only_sections, id);
            continue;
        }
        struct share_record *share = &shares.items[place];
        share->is_scattered |= !continues_share(&own, share);
        share->is_irregular |= own.is_irregular;
        share->end = own.end;
        share->size += own.size;
        only_sections.items[place] = 0;
    }
    for (size_t i = 0; i < shares.count; i++) {
        if (only_sections.items[i])
            look_for_marker(recording, &shares.items[i], only_sections.items[i]);
    }
    return shares;
}

void record_shares(const struct recording *recording, const share_vector *by_rank)
{
    struct state *state = recording->state;
    bool *is_replaced = NEW_ARRAY(bool, state->objects.count);
    share_vector shares = { 0 };
    for (size_t rank = 0; rank < recording->link->program.objects.count; rank++) {
        if (recording->numbers[rank] != NONE)
            is_replaced[recording->numbers[rank]] = true;
        FOR_EACH(share, &by_rank[rank])
            PUSH(&shares, *share);
    }
    const struct share_record *old = span_contents(&state->store, state->root.shares);
    for (size_t i = 0; i < state->root.shares.size / sizeof *old; i++) {
        if (!is_replaced[old[i].object] && !state->objects.items[old[i].object].is_removed)
            PUSH(&shares, old[i]);
    }
    struct keyed *order = NEW_ARRAY(struct keyed, shares.count);
    for (size_t i = 0; i < shares.count; i++) {
        const struct share_record *share = &shares.items[i];
        order[i] =
            (struct keyed){ (uint64_t)share->output << 32 | state->objects.items[share->object].turn, i };
    }
    order = sort_by_key(order, shares.count);
    struct share_record *sorted = NEW_ARRAY(struct share_record, shares.count);
    for (size_t i = 0; i < shares.count; i++)
        sorted[i] = shares.items[order[i].value];
    for (size_t i = 1; is_full_link(recording) && i < shares.count; i++)
        sorted[i].is_irregular |= !continues_share(&sorted[i], &sorted[i - 1]);
    store_replace(&state->store, &state->root.shares, sorted, shares.count * sizeof *sorted);
}
