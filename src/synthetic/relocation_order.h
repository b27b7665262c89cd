/* The order of the dynamic relocations: by class, and then by address. */
#pragma once

#include "base/sort.h"
#include "synthetic/dynamic_symbols.h"

struct relocation_order {
    const struct program *program;
    run_vector runs;
    uint64_t *ends; /* By run: how many relocations it and those before it have. */
};

/* A relocation with its section. */
struct placed_relocation {
    struct dynamic_relocation relocation;
    uint32_t section;
};

/* The relocation's index into .dynsym, or zero if the loader need not look the symbol up. */
static inline uint32_t loader_index(const struct dynamic_symbols *symbols,
                                    const struct dynamic_relocation *relocation)
{
    bool by_name = relocation->class == CLASS_SYMBOLIC
                   && (symbols->slots->layout->program->symbols[relocation->symbol].flags & SYMBOL_LOOKED_UP);
    return by_name ? symbols->indexes[relocation->symbol] : 0;
}

/* Sections must have addresses. */
struct relocation_order order_runs(const run_vector *runs, const struct dynamic_symbols *symbols);

/* Gets `count` relocations, which may be up to RECORDS_PER_PART, from number `first` of the order on. */
void list_in_order(const struct relocation_order *order, uint64_t first, size_t count,
                   struct placed_relocation *to);
