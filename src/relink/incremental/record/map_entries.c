#include "relink/incremental/record/map_entries.h"

#include "layout/addresses.h"
#include "relink/incremental/rules/growth.h"
#include "report/map.h"
#include "sections/load.h"
#include "symbols/describe.h"

/* One object's. */
struct entry_list {
    map_entry_vector entries;
    char_vector names;
};

struct lister {
    const struct recording *recording;
    const place_vector *places;
    struct entry_list *lists; /* By rank. */
    uint32_t *place_indexes;  /* By section id. */
};

static void add_entry(struct entry_list *list, const char *name, struct map_entry entry)
{
    entry.name = append_string(&list->names, name);
    PUSH(&list->entries, entry);
}

static struct map_entry entry_at(const struct lister *lister, const struct linked_object *object,
                                 const struct output_section *output, uint32_t place, uint64_t address)
{
    uint64_t start = output->address + (place == NONE ? 0 : lister->places[object->rank].items[place].offset);
    return (struct map_entry){ .offset = address - start, .place = place, .output = output->index };
}

/* The places are in the order of their sections, though some sections have none. */
static void list_sections(const struct lister *lister, const struct linked_object *object)
{
    const struct layout *layout = &lister->recording->link->layout;
    const place_vector *places = &lister->places[object->rank];
    uint32_t next = 0;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        const struct output_section *output = is_live(layout->liveness, id) ? output_of(layout, id) : NULL;
        lister->place_indexes[id] = NONE;
        if (!output || output->omitted)
            continue;
        uint64_t address = layout->section_addresses[id];
        if (next < places->count && places->items[next].output == output->index
            && output->address + places->items[next].offset == address)
            lister->place_indexes[id] = next++;
        bool has_known_address =
            object->rank == INTERNAL_OBJECT || places_members(growth_of(output->name)->kind);
        if (!section->size || !has_known_address)
            continue;
        struct map_entry entry = entry_at(lister, object, output, lister->place_indexes[id], address);
        entry.size = section->size;
        entry.kind = MAP_SECTION;
        add_entry(&lister->lists[object->rank], section_name(object, section), entry);
    }
}

static void list_symbol(const struct lister *lister, const struct linked_object *object, uint32_t id)
{
    const struct layout *layout = &lister->recording->link->layout;
    const struct program *program = layout->program;
    const struct symbol *symbol = &program->symbols[id];
    struct entry_list *list = &lister->lists[object->rank];
    if (symbol->strength == STRENGTH_COMMON && symbol->section)
        add_entry(list, readable_name(program, id),
                  (struct map_entry){ .size = size_of_symbol(program, symbol), .kind = MAP_COMMON });
    uint64_t address;
    bool is_assigned = symbol->strength == STRENGTH_LINKER && !symbol->section;
    if (compute_address(layout, symbol, 0, &address) != REACHED || !(symbol->section || is_assigned))
        return;
    address = without_mode_bit(program->target, symbol->type, address);
    struct map_entry entry = { .offset = address, .place = NONE, .kind = MAP_ASSIGNED_SYMBOL };
    if (!is_assigned) {
        const struct output_section *output = output_of(layout, symbol->section);
        if (output->omitted)
            return;
        entry = entry_at(lister, object, output, lister->place_indexes[symbol->section], address);
        entry.kind = MAP_SYMBOL;
    }
    add_entry(list, readable_name(program, id), entry);
}

static void list_object(void *context, size_t rank)
{
    const struct lister *lister = context;
    const struct layout *layout = &lister->recording->link->layout;
    const struct linked_object *object = &layout->program->objects.items[rank];
    const struct elf_file *file = &object->source->file;
    if (lister->recording->numbers[rank] == NONE)
        return;
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (is_listed_as_discarded(layout, object, i))
            add_entry(&lister->lists[rank], elf_section_name(file, i),
                      (struct map_entry){ .size = file->sections[i].size, .kind = MAP_DISCARDED });
    }
    list_sections(lister, object);
    FOR_EACH(index, &object->owned_globals) {
        uint32_t id = object->source->symbol_ids[*index];
        const struct symbol *symbol = &layout->program->symbols[id];
        if (object_owns(symbol, rank, *index) && is_defined_here(symbol))
            list_symbol(lister, object, id);
    }
}

void record_map_entries(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    if (!program->options->reports.map_file)
        return;
    struct state *state = recording->state;
    place_vector *places = NEW_ARRAY(place_vector, program->objects.count);
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        if (recording->numbers[rank] != NONE)
            LOAD_VECTOR(&state->store, state->objects.items[recording->numbers[rank]].places, &places[rank]);
    }
    struct lister lister = { recording, places, NEW_ARRAY(struct entry_list, program->objects.count),
                             NEW_ARRAY(uint32_t, program->section_count) };
    parallel_for(program->objects.count, list_object, &lister);
    for (size_t rank = 0; rank < program->objects.count; rank++) {
        if (recording->numbers[rank] == NONE)
            continue;
        struct object_record *object = &state->objects.items[recording->numbers[rank]];
        SAVE_VECTOR(&state->store, &object->map_entries, &lister.lists[rank].entries);
        SAVE_VECTOR(&state->store, &object->map_names, &lister.lists[rank].names);
    }
}
