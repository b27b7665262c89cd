#include "relink/incremental/record/unplaced.h"

#include "base/hash.h"
#include "sections/load.h"

struct search {
    const struct layout *layout;
    atomic_bool *has_unplaced; /* By rule. */
};

static void search_object(void *context, size_t rank)
{
    const struct search *search = context;
    const struct layout *layout = search->layout;
    const struct linked_object *object = &layout->program->objects.items[rank];
    if (rank == INTERNAL_OBJECT || object->source->is_stand_in)
        return;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (is_live(layout->liveness, id) && output_of(layout, id) && output_of(layout, id)->omitted)
            search->has_unplaced[layout->section_rules[id]] = true;
    }
    FOR_EACH(id, &object->identifier_sections) {
        if (!is_live(layout->liveness, *id) && output_of(layout, *id))
            search->has_unplaced[layout->section_rules[*id]] = true;
    }
}

static uint64_t key_of_name(const char *name)
{
    return hash_bytes(name, strlen(name));
}

void record_unplaced_sections(struct state *state, const struct layout *layout)
{
    struct search search = { layout, NEW_ARRAY(atomic_bool, layout->rules.count) };
    parallel_for(layout->program->objects.count, search_object, &search);
    VECTOR(struct unplaced_record) records;
    LOAD_VECTOR(&state->store, state->root.unplaced, &records);
    for (size_t rule = 0; rule < layout->rules.count; rule++) {
        const struct output_section *output = layout->rules.items[rule].output;
        if (!search.has_unplaced[rule] || find_unplaced(state, output->name))
            continue;
        bool has_address = output->omitted && output->member_count && !(output->flags & SHF_TLS);
        PUSH(&records, (struct unplaced_record){ .key = key_of_name(output->name),
                                                 .address = output->address,
                                                 .output = has_address ? output->index : 0 });
    }
    SAVE_VECTOR(&state->store, &state->root.unplaced, &records);
}

const struct unplaced_record *find_unplaced(struct state *state, const char *name)
{
    const struct unplaced_record *records = span_contents(&state->store, state->root.unplaced);
    uint64_t key = key_of_name(name);
    for (size_t i = 0; i < state->root.unplaced.size / sizeof *records; i++) {
        if (records[i].key == key)
            return &records[i];
    }
    return NULL;
}
