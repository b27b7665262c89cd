#include "relink/incremental/update/tables.h"

#include "relink/incremental/record/symbols.h"
#include "relink/incremental/update/exception_index.h"
#include "relink/incremental/update/objects.h"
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

void drop_plt_entry(struct update *update, handle name)
{
    struct state *state = &update->state;
    change_name(state, name)->needs &= ~NEEDS_OF_PLT_ENTRY;
    size_t count = 0;
    FOR_EACH(slot, &state->slots) {
        if (slot->need != NEED_PLT || state->table_symbols.items[slot->table_symbol].name != name)
            state->slots.items[count++] = *slot;
    }
    state->slots.count = count;
    update->needs_another_round = true;
}

/* The local symbols of a relinked object get new slots. The loader must not go on calling the old resolvers,
 * so their PLT entries go, and their GOT slots become plain ones. */
static void retire_local_ifuncs(struct update *update)
{
    struct state *state = &update->state;
    FOR_EACH(table_symbol, &state->table_symbols) {
        const struct name_record *old = name_at(state, table_symbol->name);
        if (!old->is_local || !(old->flags & SYMBOL_IFUNC) || is_unchanged(update, old->owner))
            continue;
        drop_plt_entry(update, table_symbol->name);
        struct name_record *record = change_name(state, table_symbol->name);
        record->flags &= ~SYMBOL_IFUNC;
        record->info = ELF64_ST_INFO(STB_LOCAL, STT_FUNC);
    }
}

void inherit_slots(struct round *round)
{
    struct state *state = &round->update->state;
    struct requests *requests = &round->link.scanner.requests;
    check_static_tls_is_still_needed(round);
    retire_local_ifuncs(round->update);
    uint32_t next_local = 1;
    for (size_t i = 0; i < state->table_symbols.count; i++) {
        const struct name_record *record = name_at(state, state->table_symbols.items[i].name);
        uint32_t *id = &round->table_symbol_ids.items[i];
        if (record->is_local)
            *id = round->stand_in->symbol_ids[next_local++];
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

/* Entries move when one before them goes, and those of IFUNCs also when an import is added. */
static void follow_plt_entry(struct round *round, uint32_t table_symbol)
{
    struct update *update = round->update;
    const struct name_record *name =
        name_at(&update->state, update->state.table_symbols.items[table_symbol].name);
    /* TLS sequences may call this function without a relocation that names it. */
    if (round->table_symbol_ids.items[table_symbol] == round->link.slots.tls_get_addr)
        give_up("the PLT entry of __tls_get_addr would move");
    relink_users(update, name);
    if (name->flags & SYMBOL_IFUNC)
        relink_object(update, name->owner);
}

void check_slots_stay(struct round *round)
{
    const struct state *state = &round->update->state;
    const struct slots *slots = &round->link.slots;
    if (slots->plt.got_base != state->root.got_base && state->root.needs_got_base)
        give_up("the GOT would move");
    for (size_t i = 0; i < state->slots.count; i++) {
        const struct slot_record *old = &state->slots.items[i];
        if (address_of_slot(slots, slots->allocations.items[i]) == old->address)
            continue;
        if (old->need != NEED_PLT)
            give_up("slots in the GOT would move");
        follow_plt_entry(round, old->table_symbol);
    }
}

void inherit_table_entries(struct round *round)
{
    inherit_relocations(round);
    inherit_unwind_index(round);
    inherit_exception_index(round);
}
