#include "relink/incremental/record/symbols.h"

#include "relink/incremental/rules/versioned_names.h"
#include "symbols/internal.h"

handle name_for(const struct recording *recording, uint32_t id)
{
    const struct program *program = &recording->link->program;
    if (!recording->names[id] && id < program->global_count)
        recording->names[id] = add_name_record(recording->state, global_name(program, id)->text,
                                               global_name(program, id)->length);
    else if (!recording->names[id])
        recording->names[id] = add_name_record(recording->state, NULL, 0);
    return recording->names[id];
}

void describe_resolution(const struct link *link, uint32_t id, struct name_record *record)
{
    const struct program *program = &link->program;
    const struct symbol *symbol = &program->symbols[id];
    const struct elf_symbol *original = symbol_record(program, symbol);
    bool is_placed = is_defined_here(symbol) && symbol_survives(&link->layout, symbol);
    const struct output_section *output = is_placed ? output_of_symbol(&link->layout, symbol) : NULL;
    record->flags = symbol->flags;
    record->needs = needs_of(&link->scanner.requests, id);
    record->strength = symbol->strength;
    record->info = ELF64_ST_INFO(symbol_binding(original), symbol->type);
    record->other =
        id < program->global_count ? (original->other & ~3) | symbol->visibility : original->other;
    record->is_dead = is_defined_here(symbol) && symbol->section && !is_placed;
    record->output = output ? output->index : 0;
    record->size = symbol->strength == STRENGTH_COMMON ? shape_of_common(program, id).size
                                                       : size_of_symbol(program, symbol);
    record->address = 0;
    if (is_placed)
        compute_address(&link->layout, symbol, 0, &record->address);
}

void record_resolution(const struct recording *recording, uint32_t id)
{
    const struct program *program = &recording->link->program;
    const struct symbol *symbol = &program->symbols[id];
    handle place = name_for(recording, id);
    struct name_record record = *name_at(recording->state, place);
    uint32_t owner = symbol->strength == STRENGTH_SHARED ? NONE : recording->numbers[symbol->file];
    /* The stand-in took its definition from this record, so only what others ask of the name can have
     * changed. */
    if (is_defined_here(symbol) && owner == NONE) {
        const unsigned of_others = SYMBOL_REQUIRED | SYMBOL_IN_LIBRARY | SYMBOL_REQUIRED_BY_LIBRARY;
        record.flags = (record.flags & ~of_others) | (symbol->flags & of_others);
        record.needs = needs_of(&recording->link->scanner.requests, id);
    } else {
        describe_resolution(recording->link, id, &record);
    }
    if (symbol->strength == STRENGTH_SHARED || owner != NONE)
        record.owner = owner;
    store_write(&recording->state->store, place, &record, sizeof record);
}

uint64_t address_of_slot(const struct slots *slots, struct allocation allocation)
{
    enum term term = !allocation.symbol                         ? TERM_TLSLD
                     : allocation.need == NEED_GOT_SLOT         ? TERM_GOT_SLOT
                     : allocation.need == NEED_PLT              ? TERM_PLT
                     : allocation.need == NEED_TLSGD            ? TERM_TLSGD
                     : allocation.need == NEED_TLSDESC          ? TERM_TLSDESC
                     : allocation.need == NEED_GOTTPOFF         ? TERM_GOTTPOFF
                     : allocation.need == NEED_NEGATED_GOTTPOFF ? TERM_NEGATED_GOTTPOFF
                                                                : TERM_SYMBOL;
    return term_value(slots, term, allocation.symbol, 0);
}

/* By id: the names that the linker looks up by itself. */
static const bool *find_special_names(const struct program *program)
{
    bool *is_special = NEW_ARRAY(bool, program->global_count);
    const char *entry = entry_name(program);
    const char *names[] = { entry ? entry : "_start", program->options->init, program->options->fini,
                            "__tls_get_addr" };
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++)
        is_special[find_symbol(program, names[i])] = true;
    for (size_t i = 1; i < program->internal_ids.count; i++)
        is_special[program->internal_ids.items[i]] = true;
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++)
        mark_versioned_names(program, program->objects.items[rank].source, is_special);
    is_special[0] = false;
    return is_special;
}

static bool is_table_symbol(const struct link *link, uint32_t id)
{
    const struct symbol *symbol = &link->program.symbols[id];
    unsigned reasons = is_defined_here(symbol) ? SYMBOL_EXPORTED | SYMBOL_IN_LIBRARY : SYMBOL_IN_OBJECT;
    return (symbol->flags & reasons) || needs_of(&link->scanner.requests, id);
}

/* Lists the table symbols in the order of their owners. The order of their ids depends on timing. */
static id_vector list_table_symbols(const struct link *link)
{
    const struct program *program = &link->program;
    const bool *is_special = find_special_names(program);
    VECTOR(struct keyed) order = { 0 };
    for (uint32_t id = 1; id < program->symbol_count; id++) {
        const struct symbol *symbol = &program->symbols[id];
        uint64_t file = symbol->file + (symbol->strength == STRENGTH_SHARED ? program->objects.count : 0);
        if (is_table_symbol(link, id) || (id < program->global_count && is_special[id]))
            PUSH(&order, (struct keyed){ file << 32 | symbol->index, id });
    }
    const struct keyed *sorted = sort_by_key(order.items, order.count);
    id_vector ids = { 0 };
    for (size_t i = 0; i < order.count; i++)
        PUSH(&ids, sorted[i].value);
    return ids;
}

static void record_processor_symbols(struct state *state, const struct processor_needs *processor)
{
    VECTOR(struct processor_symbol_record) symbols = { 0 };
    FOR_EACH(symbol, &processor->symbols)
        PUSH(&symbols,
             (struct processor_symbol_record){ store_text(&state->store, symbol->name), symbol->record });
    SAVE_VECTOR(&state->store, &state->root.processor_symbols, &symbols);
}

void record_versioned_names(struct state *state, const struct program *program)
{
    char_vector names = { 0 };
    state->root.versions_digest = digest_of_merged_references(program);
    FOR_EACH(object, &program->objects) {
        if (object->rank == INTERNAL_OBJECT || object->source->is_stand_in)
            continue;
        append_default_versions(&names, object->source);
        state->root.versions_digest += digest_of_versioned_names(object->source);
    }
    SAVE_VECTOR(&state->store, &state->root.default_versions, &names);
}

void record_tables(const struct recording *recording)
{
    struct state *state = recording->state;
    const struct link *link = recording->link;
    const uint32_t *dynamic_indexes = link->dynamic_symbols.indexes;
    id_vector table_symbols = list_table_symbols(link);
    uint32_t *numbers = NEW_ARRAY(uint32_t, link->program.symbol_count);
    state->table_symbols.count = state->slots.count = 0;
    RESERVE(&state->table_symbols, table_symbols.count);
    FOR_EACH(id, &table_symbols) {
        bool is_global = *id < link->program.global_count;
        numbers[*id] = state->table_symbols.count;
        bool is_recorded =
            is_full_link(recording) && recording->names[*id] && has_resolution(&link->program, *id);
        if (!is_recorded)
            record_resolution(recording, *id);
        PUSH(&state->table_symbols,
             (struct table_symbol_record){ recording->names[*id],
                                           is_global && dynamic_indexes ? dynamic_indexes[*id] : 0 });
    }
    FOR_EACH(allocation, &link->slots.allocations)
        PUSH(&state->slots,
             (struct slot_record){ allocation->symbol ? numbers[allocation->symbol] : NONE, allocation->need,
                                   address_of_slot(&link->slots, *allocation) });
    record_processor_symbols(state, &link->processor);
    state->root.got_base = link->slots.plt.got_base;
    state->root.has_text_relocations = link->dynamic_relocations.has_text_relocations;
    state->root.has_static_tls = link->dynamic_relocations.has_static_tls;
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++)
        state->root.needs_got_base |= link->scanner.requests.lists[thread].got_base;
}
