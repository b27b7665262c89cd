/* The addresses of symbols, once layout is done. */
#pragma once

#include "layout/merge/merge.h"

/* Checks the result, lays out the file, gives addresses to strings and symbols, and finds the entry point. */
void place_symbols(struct layout *layout);

/* The entry in the array for a symbol that is gone, and for a merged section, whose parts move separately.
 * It is also a possible absolute value; symbol_address tells them apart. */
#define NO_FIXED_ADDRESS UINT64_MAX

enum reach {
    REACHED,
    REACHED_NOTHING, /* What it pointed at is not in the output. */
    REACHED_OUTSIDE, /* It points past the end of a merged section. */
};

static inline enum reach merged_address(const struct layout *layout, const struct merged_section *merged,
                                        uint64_t offset, uint64_t *address)
{
    /* An offset to before the section counts from its first piece. */
    uint64_t choosing = MAX((int64_t)offset, 0);
    if (choosing > merged->input_size)
        return REACHED_OUTSIDE;
    struct piece piece = piece_at(merged, choosing);
    *address = layout->string_addresses[piece.string] + (offset - piece.start);
    return piece.string ? REACHED : REACHED_NOTHING;
}

/* The address of symbol + addend, worked out from its section. Zero unless it is reached. */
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

/* Whether the symbol's definition, if it has one, is in the output. */
bool symbol_survives(const struct layout *layout, const struct symbol *symbol);

/* NULL if the symbol is absolute or undefined. */
const struct output_section *output_of_symbol(const struct layout *layout, const struct symbol *symbol);

/* The live merged section whose start the symbol stands for, or NULL. */
static inline const struct merged_section *whole_merged_section(const struct layout *layout,
                                                                const struct symbol *symbol)
{
    bool is_whole = (symbol->flags & SYMBOL_MERGED) && symbol->type == STT_SECTION
                    && is_live(layout->liveness, symbol->section)
                    && symbol_offset(layout->program, symbol) == 0;
    return is_whole ? layout->program->sections[symbol->section].merged : NULL;
}
