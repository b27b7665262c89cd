#include "relink/incremental/update/tables.h"

#include "relink/incremental/record/symbols.h"
#include "relink/incremental/update/relocation_table.h"
#include "relink/incremental/update/unwind_index.h"

static bool is_used_by_relinked_object(struct update *update, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, &update->state, name) {
        if (mention->is_used && mention->object && !is_unchanged(update, mention->object))
            return true;
    }
    return name->is_local && !is_unchanged(update, name->owner);
}

/* Slots are never given up, so an initial-exec slot would tie a library to static TLS for good. */
static void check_static_tls_is_still_needed(const struct round *round)
{
    struct state *state = &round->update->state;
    if (is_executable(round->link.options) || !state->root.has_static_tls)
        return;
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        if (round->link.scanner.requests.lists[thread].static_tls)
            return;
    }
    FOR_EACH(table_symbol, &state->table_symbols) {
        const struct name_record *name = name_at(state, table_symbol->name);
        if ((name->needs & (NEED_GOTTPOFF | NEED_NEGATED_GOTTPOFF))
            && is_used_by_relinked_object(round->update, name))
            give_up("the library may no longer need static TLS");
    }
}

void inherit_slots(struct round *round)
{
    struct state *state = &round->update->state;
    struct requests *requests = &round->link.scanner.requests;
    check_static_tls_is_still_needed(round);
    uint32_t next_local = 1;
    for (size_t i = 0; i < state->table_symbols.count; i++) {
        const struct name_record *record = name_at(state, state->table_symbols.items[i].name);
        uint32_t *id = &round->table_symbol_ids.items[i];
        if (record->is_local)
            *id = round->stand_in->symbol_ids[next_local++];
        /* The loader would go on calling the old resolver. */
        if (record->is_local && (record->flags & SYMBOL_IFUNC) && !is_unchanged(round->update, record->owner))
            give_up("a changed object has a local IFUNC");
        bool is_mentioned = round->link.program.symbols[*id].flags & SYMBOL_IN_OBJECT;
        if (record->needs && (is_mentioned || record->needs != NEED_DYNAMIC_SYMBOL))
            request(requests, *id, record->needs);
    }
    FOR_EACH(slot, &state->slots)
        PUSH(&requests->inherited,
             (struct allocation){
                 slot->table_symbol == NONE ? 0 : round->table_symbol_ids.items[slot->table_symbol],
                 slot->need });
    struct request_list *list = own_request_list(requests);
    list->static_tls |= state->root.has_static_tls;
    list->got_base |= state->root.needs_got_base;
}

void check_slots_stay(struct round *round)
{
    const struct state *state = &round->update->state;
    const struct slots *slots = &round->link.slots;
    bool have_moved = slots->plt.got_base != state->root.got_base && state->root.needs_got_base;
    for (size_t i = 0; i < state->slots.count; i++)
        have_moved |= address_of_slot(slots, slots->allocations.items[i]) != state->slots.items[i].address;
    if (have_moved)
        give_up("slots in the GOT or the PLT would move");
}

void inherit_table_entries(struct round *round)
{
    inherit_relocations(round);
    inherit_unwind_index(round);
}
