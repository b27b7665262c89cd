#include "explain/places.h"

#include "symbols/describe.h"

#include <inttypes.h>

/* An object's functions and variables, sorted by section and offset. */
struct landmarks {
    const struct keyed *sorted;
    size_t count;
};

struct place_finder create_place_finder(const struct program *program)
{
    return (struct place_finder){ program,
                                  NEW_ARRAY(const struct landmarks *_Atomic, program->objects.count) };
}

static struct landmarks *list_landmarks(const struct target *target, const struct object *object)
{
    struct keyed *items = NEW_ARRAY(struct keyed, object->table.count);
    struct landmarks *landmarks = NEW(struct landmarks);
    for (uint32_t i = 1; i < object->table.count; i++) {
        const struct elf_symbol *record = &object->table.symbols[i];
        uint32_t section = elf_symbol_section(&object->file, &object->table, i);
        if (section && names_code_or_data(record))
            items[landmarks->count++] = (struct keyed){
                place_key(section, without_mode_bit(target, symbol_type(record), record->value)), i
            };
    }
    landmarks->sorted = sort_by_key(items, landmarks->count);
    return landmarks;
}

uint32_t find_enclosing_symbol(const struct place_finder *finder, uint32_t rank, uint32_t section_index,
                               uint64_t offset)
{
    const struct object *object = finder->program->objects.items[rank].source;
    /* Threads that race make equal lists. */
    if (!finder->landmarks[rank])
        finder->landmarks[rank] = list_landmarks(finder->program->target, object);
    const struct landmarks *landmarks = finder->landmarks[rank];
    size_t after = count_keys_up_to(landmarks->sorted, landmarks->count, place_key(section_index, offset));
    if (after == 0 || landmarks->sorted[after - 1].key >> 32 != section_index)
        return 0;
    uint32_t index = landmarks->sorted[after - 1].value;
    const struct elf_symbol *record = &object->table.symbols[index];
    uint64_t start = without_mode_bit(finder->program->target, symbol_type(record), record->value);
    return record->size == 0 || offset - start < record->size ? index : 0;
}

const char *name_of_place(const struct place_finder *finder, uint32_t rank, uint32_t section_index,
                          uint64_t offset)
{
    const struct object *object = finder->program->objects.items[rank].source;
    uint32_t index = find_enclosing_symbol(finder, rank, section_index, offset);
    if (index)
        return readable_text(finder->program->options, object_symbol_name(object, index));
    return format_text("(%s+0x%" PRIx64 ")", elf_section_name(&object->file, section_index), offset);
}

const char *source_file_of(const struct object *object)
{
    const uint32_t search_limit = 64; /* Only section symbols may come before STT_FILE. */
    for (uint32_t i = 1; i < MIN(object->table.first_global, search_limit); i++) {
        if (symbol_type(&object->table.symbols[i]) == STT_FILE)
            return object_symbol_name(object, i);
    }
    return NULL;
}

static bool library_refers_to(const struct library *library, uint32_t id)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->symbol_ids[i] == id && library->roles[i] == ROLE_REFERENCE)
            return true;
    }
    return false;
}

const char *name_of_puller(const struct program *program, const struct linked_object *member)
{
    if (member->pulled_by != INTERNAL_OBJECT)
        return object_name(program->objects.items[member->pulled_by].source);
    if (program->symbols[member->pulled_for].flags & SYMBOL_REQUIRED_BY_LIBRARY) {
        FOR_EACH(library, &program->libraries) {
            if (library_refers_to(*library, member->pulled_for))
                return (*library)->path;
        }
    }
    return "<command line or script>";
}
