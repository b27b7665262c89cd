#include "relink/incremental/record_offers.h"

#include "relink/incremental/growth.h"
#include "symbols/internal.h"

static void note_offers(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    const struct inputs *inputs = program->inputs;
    const struct member **offerers = NEW_ARRAY(const struct member *, program->global_count);
    for (uint32_t position = 0; position < inputs->sequence.count; position++) {
        const struct input *input = &inputs->sequence.items[position];
        for (uint32_t i = 0; input->kind == INPUT_ARCHIVE && i < input->archive->offer_count; i++) {
            const struct offer *offer = &inputs->offers[input->archive->first_offer + i];
            if (!offer->name)
                continue;
            struct name_record *name = change_name(recording->state, name_for(recording, offer->name));
            name->first_offer = MIN(name->first_offer, position);
            name->is_contested |= offerers[offer->name] && offerers[offer->name] != offer->member;
            offerers[offer->name] = offer->member;
        }
    }
}

static void note_spare_library(const struct recording *recording, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->roles[i] >= ROLE_DEFINITION)
            change_name(recording->state, name_for(recording, library->symbol_ids[i]))->is_in_spare_library =
                true;
    }
}

static void note_askers(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    for (uint32_t id = 1; id < program->global_count; id++) {
        if (program->symbols[id].flags & SYMBOL_REQUIRED_BY_LIBRARY)
            change_name(recording->state, name_for(recording, id))->is_asked_for = true;
    }
    for (size_t i = 1; i < program->internal_ids.count; i++)
        change_name(recording->state, name_for(recording, program->internal_ids.items[i]))->is_asked_for =
            true;
    uint32_t entry = entry_name(program) ? find_name(&program->inputs->names, entry_name(program)) : 0;
    if (entry)
        change_name(recording->state, name_for(recording, entry))->is_asked_for = true;
}

/* Such as constructors. */
static bool has_ordered_contents(const struct layout *layout, const struct linked_object *object)
{
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        if (section->size && is_allocated(section) && is_live(layout->liveness, id)
            && output_of(layout, id)->type != SHT_NOTE && !output_of(layout, id)->slack
            && growth_of(output_of(layout, id)->name)->kind == GROWTH_NONE)
            return true;
    }
    return false;
}

/* The first of two weak definitions wins. */
static bool loses_by_order_to_member(const struct program *program, const struct linked_object *object)
{
    const struct object *source = object->source;
    for (uint32_t i = 0; object->rank != INTERNAL_OBJECT && i < global_count(source); i++) {
        struct mention mention = source->mentions[i];
        if (mention.strength == STRENGTH_UNDEFINED || mention.group)
            continue;
        const struct symbol *symbol = &program->symbols[source->symbol_ids[source->table.first_global + i]];
        if (symbol->strength == mention.strength && symbol->file != object->rank
            && (object->pulled_for || program->objects.items[symbol->file].pulled_for))
            return true;
    }
    return false;
}

void record_offers(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    note_offers(recording);
    note_askers(recording);
    FOR_EACH(library, &program->inputs->libraries) {
        if (!(*library)->linked)
            note_spare_library(recording, *library);
    }
    bool *order_matters = &recording->state->root.order_matters;
    unsigned ordered_count = 0;
    FOR_EACH(object, &program->objects) {
        *order_matters = *order_matters || loses_by_order_to_member(program, object);
        if (!object->pulled_for)
            continue;
        struct name_record *name = change_name(recording->state, name_for(recording, object->pulled_for));
        name->has_pulled = true;
        ordered_count += !*order_matters && has_ordered_contents(&recording->link->layout, object);
        *order_matters |= ordered_count > 1 || name->is_contested || name->is_in_spare_library
                          || (program->symbols[object->pulled_for].flags & SYMBOL_IN_LIBRARY);
    }
}
