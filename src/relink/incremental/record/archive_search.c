#include "relink/incremental/record/archive_search.h"

#include "relink/incremental/record/command.h"
#include "relink/incremental/record/ordered_sections.h"
#include "relink/incremental/record/symbols.h"
#include "relink/incremental/rules/growth.h"
#include "symbols/internal.h"

static void note_offers(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    const struct inputs *inputs = program->inputs;
    const struct member **offerers = NEW_ARRAY(const struct member *, program->global_count);
    const uint32_t *positions = list_positions(inputs);
    FOR_EACH(input, &inputs->sequence) {
        uint32_t position = positions[input - inputs->sequence.items];
        for (uint32_t i = 0; input->kind == INPUT_ARCHIVE && i < input->archive->offer_count; i++) {
            const struct offer *offer = &inputs->offers[input->archive->first_offer + i];
            if (!offer->name)
                continue;
            struct name_record *name = change_name(recording->state, name_for(recording, offer->name));
            name->first_offer = MIN(name->first_offer, position);
            name->has_several_offers |= offerers[offer->name] && offerers[offer->name] != offer->member;
            offerers[offer->name] = offer->member;
        }
    }
}

static void note_unneeded_library(const struct recording *recording, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (role_defines_name(library->roles[i]))
            change_name(recording->state, name_for(recording, library->symbol_ids[i]))
                ->is_in_unneeded_library = true;
    }
}

static void note_requirements_outside_objects(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    for (uint32_t id = 1; id < program->global_count; id++) {
        if (program->symbols[id].flags & SYMBOL_REQUIRED_BY_LIBRARY)
            change_name(recording->state, name_for(recording, id))->is_required_by_option_or_library = true;
    }
    for (size_t i = 1; i < program->internal_ids.count; i++)
        change_name(recording->state, name_for(recording, program->internal_ids.items[i]))
            ->is_required_by_option_or_library = true;
    uint32_t entry = entry_name(program) ? find_name(&program->inputs->names, entry_name(program)) : 0;
    if (entry)
        change_name(recording->state, name_for(recording, entry))->is_required_by_option_or_library = true;
}

/* Whether the object has sections whose order has a meaning, such as constructors. */
static bool has_ordered_contents(const struct recording *recording, const struct linked_object *object)
{
    const struct layout *layout = &recording->link->layout;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        if (!is_allocated(section) || !is_live(layout->liveness, id))
            continue;
        const struct output_section *output = output_of(layout, id);
        if (section->size && output->type != SHT_NOTE && !output->slack
            && growth_of(output->name)->kind == GROWTH_NONE)
            return true;
        if (recording->state->root.ordered_keys.size
            && is_ordered_key(recording->state, key_of_place(layout, id)))
            return true;
    }
    return false;
}

/* Whether a definition in the object has lost to an equally strong one only by coming later, and one of the
 * two is in an archive member. */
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

static uint32_t position_of(const struct recording *recording, const struct linked_object *object)
{
    return recording->state->objects.items[object->rank].position;
}

/* Whether one of the object's references might get another definition if the object were linked sooner. */
static bool requires_by_order(const struct recording *recording, const struct object *source)
{
    const struct program *program = &recording->link->program;
    for (uint32_t i = 0; i < global_count(source); i++) {
        if (source->mentions[i].strength != STRENGTH_UNDEFINED || source->mentions[i].weak
            || source->mentions[i].ignored)
            continue;
        uint32_t id = source->symbol_ids[source->table.first_global + i];
        const struct name_record *name = name_at(recording->state, name_for(recording, id));
        const struct linked_object *owner =
            name->strength == STRENGTH_SHARED ? NULL : &program->objects.items[name->owner];
        if (name->is_in_unneeded_library
            || !is_indifferent_to_order(name, owner ? position_of(recording, owner) : name->owner,
                                        owner && owner->pulled_for))
            return true;
    }
    return false;
}

/* Whether the program could tell if its members were extracted in another order. A new reference could bring
 * a member forward, as far as the first search of its archive. */
static bool order_matters(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    const struct linked_object *last_ordered = NULL;
    FOR_EACH(object, &program->objects) {
        bool is_ordered = object->rank != INTERNAL_OBJECT && has_ordered_contents(recording, object);
        bool may_overtake = is_ordered && last_ordered
                            && position_of(recording, last_ordered)
                                   >= recording->state->objects.items[object->rank].first_offer;
        if (loses_by_order_to_member(program, object)
            || (object->pulled_for && (may_overtake || requires_by_order(recording, object->source))))
            return true;
        last_ordered = is_ordered ? object : last_ordered;
    }
    return false;
}

void record_archive_search(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    note_offers(recording);
    note_requirements_outside_objects(recording);
    FOR_EACH(library, &program->inputs->libraries) {
        if (!(*library)->linked && !(*library)->is_unnamed)
            note_unneeded_library(recording, *library);
    }
    FOR_EACH(object, &program->objects) {
        if (object->pulled_for)
            change_name(recording->state, name_for(recording, object->pulled_for))->has_extracted_member =
                true;
    }
    recording->state->root.order_matters = order_matters(recording);
}
