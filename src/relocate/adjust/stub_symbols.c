#include "relocate/adjust/stub_symbols.h"

#include "layout/offset_map.h"
#include "layout/outputs.h"
#include "symbols/describe.h"

#include <inttypes.h>

enum {
    STUBS_PER_TASK = 256
};

/* Demanglers take what follows a dot for the mark of a clone, so they can still read the name. */
static const char *name_by_route(const struct program *program, const struct stub_route *route)
{
    if (!route->symbol)
        return route->kind->name;
    const struct symbol *symbol = &program->symbols[route->symbol];
    const struct input_section *section = &program->sections[symbol->section];
    const char *name = symbol->type == STT_SECTION && symbol->section
                           ? section_name(object_of(program, section), section)
                           : symbol_name(program, route->symbol);
    /* The lowest bit may only tell the instruction set. */
    int64_t addend = program->target->interwork ? route->addend & ~1 : route->addend;
    if (addend > 0 || (addend && route->term != TERM_PLT))
        return format_text("%s+0x%" PRIx64 ".%s", name, addend, route->kind->name);
    return format_text("%s.%s", name, route->kind->name);
}

static const char *name_by_address(const struct stub *stub, uint64_t address)
{
    return format_text("%s.0x%" PRIx64, stub->kind->name, address);
}

static void add_symbols(struct symbol_table_plan *table, const struct output_section *output,
                        const struct stub *stub)
{
    const struct stub_kind *kind = stub->kind;
    add_late_local(table, (struct late_local){ stub->name, output, stub_address(stub) + kind->entry_bits,
                                               kind->size, STT_FUNC });
    for (size_t i = 0; i < ARRAY_LENGTH(kind->mapping_symbols) && kind->mapping_symbols[i].name; i++) {
        const struct mapping_symbol *mapping = &kind->mapping_symbols[i];
        add_late_local(table, (struct late_local){ mapping->name, output,
                                                   stub_address(stub) + mapping->offset, 0, STT_NOTYPE });
    }
}

static void map_plt(const struct slots *slots, struct symbol_table_plan *table)
{
    const struct target *target = slots->layout->program->target;
    if (!target->plt_mapping_symbols || !synthetic_size(slots->layout, SYNTHETIC_PLT))
        return;
    const struct output_section *output = output_of(slots->layout, synthetic_id(SYNTHETIC_PLT));
    mapping_vector symbols = target->plt_mapping_symbols(&slots->plt);
    FOR_EACH(symbol, &symbols)
        add_late_local(table, (struct late_local){ symbol->name, output, slots->plt.address + symbol->offset,
                                                   0, STT_NOTYPE });
}

struct island_namer {
    const struct program *program;
    const struct island *island;
};

static void name_thunks(void *context, size_t begin, size_t end)
{
    const struct island_namer *namer = context;
    for (size_t i = begin; i < end; i++) {
        struct stub *stub = namer->island->stubs.items[i];
        if (stub->route)
            stub->name = name_by_route(namer->program, stub->route);
    }
}

void name_stubs(const struct layout *layout, struct symbol_table_plan *symbol_table)
{
    if (is_relocatable(layout))
        return;
    map_plt(symbol_table->slots, symbol_table);
    FOR_EACH(patch, &layout->patches)
        patch->stub->name = name_by_address(patch->stub, address_at(layout, patch->section, patch->offset));
    FOR_EACH(output, &layout->outputs) {
        FOR_EACH(island, &(*output)->islands) {
            if ((*island)->bypass)
                (*island)->bypass->name = name_by_address((*island)->bypass, (*island)->address);
            parallel_for_ranges((*island)->stubs.count, STUBS_PER_TASK, name_thunks,
                                &(struct island_namer){ layout->program, *island });
            FOR_EACH(stub, &(*island)->stubs)
                add_symbols(symbol_table, *output, *stub);
        }
    }
    if (symbol_table->late_locals.count)
        resize_symbol_table(symbol_table);
}
