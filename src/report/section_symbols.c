#include "report/section_symbols.h"

#include "base/search.h"
#include "explain/places.h"

typedef VECTOR(struct keyed) keyed_vector;

uint32_t section_around(const struct layout *layout, uint32_t id)
{
    const struct symbol *symbol = &layout->program->symbols[id];
    if (symbol->section)
        return symbol->section;
    const struct output_section *output = output_of_symbol(layout, symbol);
    if (!output || output->omitted || output->member_count == 0)
        return 0;
    size_t after =
        FIRST_NOT_BEFORE(i, 1, output->member_count,
                         layout->section_addresses[output->members[i]] <= layout->symbol_addresses[id]);
    return output->members[after - 1];
}

static void add_symbol(const struct layout *layout, keyed_vector *symbols, uint32_t id)
{
    const struct symbol *symbol = &layout->program->symbols[id];
    uint32_t section = is_defined_here(symbol) ? section_around(layout, id) : 0;
    uint64_t address = layout->symbol_addresses[id];
    if (!section || address == NO_FIXED_ADDRESS
        || !names_code_or_data(symbol_record(layout->program, symbol)))
        return;
    uint64_t start = layout->section_addresses[section];
    PUSH(symbols, (struct keyed){ place_key(section, address - MIN(address, start)), id });
}

struct section_symbols list_section_symbols(const struct layout *layout, bool with_locals)
{
    const struct program *program = layout->program;
    keyed_vector symbols = { 0 };
    RESERVE(&symbols, 1); /* The loop macro needs `sorted` not to be NULL. */
    FOR_EACH(object, &program->objects) {
        const uint32_t *ids = object->source->symbol_ids;
        FOR_EACH(index, &object->owned_globals) {
            if (object_owns(&program->symbols[ids[*index]], object->rank, *index))
                add_symbol(layout, &symbols, ids[*index]);
        }
        for (uint32_t i = 1; with_locals && i < object->source->table.first_global; i++)
            add_symbol(layout, &symbols, ids[i]);
    }
    uint32_t *first = NEW_ARRAY(uint32_t, (size_t)program->section_count + 1);
    FOR_EACH(item, &symbols)
        first[(item->key >> 32) + 1]++;
    for (uint32_t id = 0; id < program->section_count; id++)
        first[id + 1] += first[id];
    return (struct section_symbols){ sort_by_key(symbols.items, symbols.count), first };
}
