/* The addresses of symbols, once layout is done. */
#pragma once

#include "layout/merge/merge.h"
#include "layout/offset_map.h"

/* Gives addresses to strings and symbols, from those of the sections. May be repeated after they have moved.
 */
void place_symbols(struct layout *layout);

/* For the placement loop, which needs few of the many local labels. It leaves symbol_address to work those
 * out on demand, and strings to place_all_strings. */
void place_global_symbols(struct layout *layout);

/* Call it once symbols have their final addresses. */
void find_entry_point(struct layout *layout);

/* The entry in `symbol_addresses` for a symbol that is not in the output, or whose address depends on the
 * addend because its section's parts move separately. An absolute symbol may have this value too;
 * symbol_address tells them apart. */
#define NO_FIXED_ADDRESS UINT64_MAX

/* Works out the address of symbol + addend from the symbol's section. The address is zero unless the result
 * is REACHED. */
enum reach compute_address(const struct layout *layout, const struct symbol *symbol, int64_t addend,
                           uint64_t *address);

static inline enum reach symbol_address(const struct layout *layout, uint32_t id, int64_t addend,
                                        uint64_t *address)
{
    if (UNLIKELY(layout->symbol_addresses[id] == NO_FIXED_ADDRESS))
        return compute_address(layout, &layout->program->symbols[id], addend, address);
    *address = layout->symbol_addresses[id] + addend;
    return REACHED;
}

/* Starts to load what a relocation needs to know of its symbol. */
SPECIALIZED void prefetch_symbol(const struct layout *layout, uint32_t id)
{
    __builtin_prefetch(&layout->program->symbols[id]);
    __builtin_prefetch(&layout->symbol_addresses[id]);
}

/* The relocations' symbol indexes must have been checked. */
SPECIALIZED void prefetch_symbols_of(const struct layout *layout, const uint32_t *symbol_ids,
                                     const struct elf_relocation *relocations, size_t count)
{
    for (size_t i = 0; i < count; i++)
        prefetch_symbol(layout, symbol_ids[relocation_symbol(&relocations[i])]);
}

/* Whether the symbol's definition, if it has one, is in the output. */
bool symbol_survives(const struct layout *layout, const struct symbol *symbol);

/* NULL if the symbol is absolute or undefined. */
const struct output_section *output_of_symbol(const struct layout *layout, const struct symbol *symbol);

/* If the symbol is the section symbol of a live merged section, returns that section; otherwise NULL. */
static inline const struct merged_section *whole_merged_section(const struct layout *layout,
                                                                const struct symbol *symbol)
{
    bool is_whole = (symbol->flags & SYMBOL_MERGED) && symbol->type == STT_SECTION
                    && is_live(layout->liveness, symbol->section)
                    && symbol_offset(layout->program, symbol) == 0;
    return is_whole ? layout->program->sections[symbol->section].merged : NULL;
}
