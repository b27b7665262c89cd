/* Works out the address of each symbol, and the entry point. */
#include "layout/addresses.h"

#include "base/scheduler.h"
#include "layout/outputs.h"
#include "symbols/internal.h"
#include "symbols/shares.h"

#include <inttypes.h>
#include <stdlib.h>

bool symbol_survives(const struct layout *layout, const struct symbol *symbol)
{
    if (!symbol->section)
        return !(symbol->flags & SYMBOL_DISCARDED);
    if (!is_live(layout->liveness, symbol->section))
        return false;
    if (!(symbol->flags & SYMBOL_MERGED) || symbol->type == STT_SECTION)
        return true;
    const struct merged_section *merged = layout->program->sections[symbol->section].merged;
    return piece_at(merged, choose_offset(layout->program, symbol, 0).offset).string != 0;
}

const struct output_section *output_of_symbol(const struct layout *layout, const struct symbol *symbol)
{
    if (symbol->section)
        return output_of(layout, symbol->section);
    return symbol->strength == STRENGTH_LINKER ? layout->anchor_outputs[symbol->index] : NULL;
}

static bool moves_in_parts(const struct program *program, const struct symbol *symbol)
{
    return (symbol->flags & SYMBOL_IN_PIECES) || shrunk_of(program, symbol->section);
}

enum reach compute_address(const struct layout *layout, const struct symbol *symbol, int64_t addend,
                           uint64_t *address)
{
    const struct program *program = layout->program;
    *address = 0;
    if ((symbol->flags & SYMBOL_DISCARDED)
        || (symbol->section && !is_live(layout->liveness, symbol->section)))
        return REACHED_NOTHING;
    if (!symbol->section) {
        *address = (is_defined_here(symbol) ? symbol_offset(program, symbol) : 0) + addend;
        return REACHED;
    }
    if (!(symbol->flags & SYMBOL_IN_PIECES)
        && !(symbol->type == STT_SECTION && shrunk_of(program, symbol->section))) {
        *address = address_at(layout, symbol->section, symbol_offset(program, symbol)) + addend;
        return REACHED;
    }
    struct chosen_offset chosen = choose_offset(program, symbol, addend);
    enum reach reach = map_offset(layout, symbol->section, chosen.offset, address);
    *address = reach == REACHED ? *address + chosen.distance : 0;
    return reach;
}

static void place_symbol(struct layout *layout, uint32_t id)
{
    const struct symbol *symbol = &layout->program->symbols[id];
    uint64_t address;
    bool depends_on_addend = symbol->type == STT_SECTION && moves_in_parts(layout->program, symbol);
    bool is_fixed = !depends_on_addend && compute_address(layout, symbol, 0, &address) == REACHED;
    WRITABLE_AT(layout->symbol_addresses, id) = is_fixed ? address : NO_FIXED_ADDRESS;
}

/* A shortcut for the labels that code has at each branch if it may shrink. */
static inline void place_local(struct layout *layout, uint32_t id, uint64_t value)
{
    const struct symbol *symbol = &layout->program->symbols[id];
    if (symbol->type != STT_NOTYPE || (symbol->flags & ~SYMBOL_DISCARDED)
        || !(symbol->flags || symbol->section))
        place_symbol(layout, id);
    else if (symbol->flags || !is_live(layout->liveness, symbol->section))
        WRITABLE_AT(layout->symbol_addresses, id) = NO_FIXED_ADDRESS;
    else
        WRITABLE_AT(layout->symbol_addresses, id) = address_at(layout, symbol->section, value);
}

static void place_globals(void *context, size_t number)
{
    struct layout *layout = context;
    struct symbol_share share = symbol_share(layout->program, number);
    const struct object *source = share.object->source;
    const uint32_t *ids = source->symbol_ids;
    FOR_EACH(index, &share.globals) {
        __builtin_prefetch((const char *)&source->table.symbols[*index] + LOOK_AHEAD);
        if (object_owns(&layout->program->symbols[ids[*index]], share.object->rank, *index))
            place_symbol(layout, ids[*index]);
    }
}

static void place_share(void *context, size_t number)
{
    struct layout *layout = context;
    struct symbol_share share = symbol_share(layout->program, number);
    const struct object *source = share.object->source;
    for (uint32_t i = share.first_local; i < share.end_of_locals; i++) {
        __builtin_prefetch((const char *)&source->table.symbols[i] + LOOK_AHEAD);
        place_local(layout, source->symbol_ids[i], source->table.symbols[i].value);
    }
    place_globals(layout, number);
}

static void unplace_locals(void *context, size_t number)
{
    struct layout *layout = context;
    struct symbol_share share = symbol_share(layout->program, number);
    for (uint32_t i = share.first_local; i < share.end_of_locals; i++)
        WRITABLE_AT(layout->symbol_addresses, share.object->source->symbol_ids[i]) = NO_FIXED_ADDRESS;
}

static bool find_defined(const struct layout *layout, const char *name, uint64_t *address)
{
    uint32_t id = find_symbol(layout->program, name);
    return is_defined_here(&layout->program->symbols[id])
           && symbol_address(layout, id, 0, address) == REACHED;
}

static uint64_t find_entry(const struct layout *layout)
{
    const struct program *program = layout->program;
    const char *name = entry_name(program);
    uint64_t address = 0;
    if (program->options->kind == OUTPUT_RELOCATABLE || layout->raw_image)
        return 0;
    if (find_defined(layout, name ? name : "_start", &address))
        return address;
    if (!name)
        return 0;
    char *end;
    address = strtoull(name, &end, 0);
    if (end != name && !*end)
        return address;
    const struct output_section *text = find_output(layout, ".text");
    address = text ? text->address : 0;
    /* Only the default layout promises a _start. Firmware often starts wherever its script puts the code. */
    if (!layout->follows_script || program->options->entry || program->inputs->script.entry.name)
        report_warning("cannot find entry symbol %s; starting at 0x%" PRIx64, name, address);
    return address;
}

void place_symbols(struct layout *layout)
{
    const struct program *program = layout->program;
    if (!layout->symbol_addresses)
        layout->symbol_addresses = NEW_ARRAY(uint64_t, program->symbol_count);
    place_all_strings(layout);
    parallel_for(share_count(program), place_share, layout);
    layout->locals_are_unplaced = false;
}

void place_global_symbols(struct layout *layout)
{
    const struct program *program = layout->program;
    if (!layout->symbol_addresses)
        layout->symbol_addresses = NEW_ARRAY(uint64_t, program->symbol_count);
    if (!layout->locals_are_unplaced)
        parallel_for(share_count(program), unplace_locals, layout);
    layout->locals_are_unplaced = true;
    parallel_for(share_count(program), place_globals, layout);
}

void find_entry_point(struct layout *layout)
{
    const struct program *program = layout->program;
    layout->entry =
        find_entry(layout) | (program->target->interwork && program->options->processor.enters_in_thumb);
}
