#include "relink/incremental/update/affected.h"

#include "relink/incremental/record/objects.h"
#include "relink/incremental/record/unplaced.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/tables.h"
#include "symbols/describe.h"
#include "symbols/internal.h"

enum {
    FLAGS_FOR_USERS = SYMBOL_LOOKED_UP | SYMBOL_ABSOLUTE | SYMBOL_IFUNC | SYMBOL_TLS | SYMBOL_FAR
                      | SYMBOL_MISSING | SYMBOL_DISCARDED,
    FLAGS_FOR_OWNER = FLAGS_FOR_USERS | SYMBOL_EXPORTED | SYMBOL_LOCALIZED,
    THREAD_LOCAL_NEEDS = NEED_TLSGD | NEED_TLSDESC | NEED_GOTTPOFF | NEED_NEGATED_GOTTPOFF,
};

static bool is_of_the_same_kind(const struct name_record *old, const struct symbol *symbol)
{
    bool is_by_object = is_defined_here(symbol) && symbol->strength != STRENGTH_LINKER;
    unsigned flags =
        FLAGS_FOR_USERS | (symbol->strength == STRENGTH_UNDEFINED ? SYMBOL_REQUIRED | SYMBOL_IN_LIBRARY : 0);
    return !((old->flags ^ symbol->flags) & flags)
           && (is_by_object ? was_defined_by_object(old) : old->strength == symbol->strength);
}

/* An update never frees a GOT slot or a copy, so the old ones must still suit the new kind of symbol. */
static bool can_keep_slots(const struct name_record *old, const struct symbol *symbol)
{
    /* Where TLS code is not relaxed, a weak reference has its slots before the variable comes. */
    bool gains_definition = old->strength == STRENGTH_UNDEFINED
                            && (symbol->flags & (SYMBOL_TLS | SYMBOL_PREEMPTIBLE)) == SYMBOL_TLS;
    unsigned harmless =
        NEED_GOT_SLOT | NEED_DYNAMIC_SYMBOL | NEEDS_OF_PLT_ENTRY
        | (symbol->strength == STRENGTH_UNDEFINED || gains_definition ? THREAD_LOCAL_NEEDS : 0);
    return !(old->needs & ~harmless);
}

static bool has_unsuitable_plt_entry(const struct name_record *old, const struct symbol *symbol)
{
    bool stays_an_import = old->flags & symbol->flags & SYMBOL_PREEMPTIBLE;
    return (old->needs & NEED_PLT) && (!stays_an_import || (old->needs & NEED_CANONICAL_PLT));
}

/* Whether the name is an undefined __start_ or __stop_ symbol. Its sections may have been empty or collected,
 * and then the stand-in does not have them. */
static bool may_enclose_lost_sections(const struct round *round, uint32_t id)
{
    const struct program *program = &round->link.program;
    return !is_defined_here(&program->symbols[id]) && is_enclosing_name(symbol_name(program, id));
}

/* Of the linker's symbols, an update can place those that mark a list or the GOT. */
static bool can_be_defined_by_update(const struct symbol *symbol)
{
    return (symbol->flags & SYMBOL_ENCLOSING) || symbol->section == synthetic_id(SYNTHETIC_GOT)
           || symbol->section == synthetic_id(SYNTHETIC_GOT_PLT);
}

static void check_name(struct round *round, uint32_t id)
{
    struct update *update = round->update;
    const struct name_record *old = record_of(round, id);
    const struct symbol *symbol = &round->link.program.symbols[id];
    const struct name_info *info = &round->names.items[id];
    if (symbol->strength == STRENGTH_LINKER && old->strength != STRENGTH_LINKER
        && !can_be_defined_by_update(symbol))
        give_up("the linker has to define %s now", name_of(round, id));
    /* If it is exported, even a mention in dead code keeps its sections. */
    if (round->link.options->gc_sections
        && (symbol->flags & ~old->flags & (SYMBOL_IN_OBJECT | SYMBOL_IN_LIBRARY))
        && may_enclose_lost_sections(round, id))
        give_up("%s keeps more sections alive now", name_of(round, id));
    if (old->strength != STRENGTH_SHARED && is_unchanged(update, info->owner)) {
        bool still_owns = symbol->file == STAND_IN && symbol->strength != STRENGTH_SHARED;
        if (!still_owns || ((old->flags ^ symbol->flags) & FLAGS_FOR_OWNER)
            || symbol->visibility != ELF64_ST_VISIBILITY(old->other))
            relink_object(update, info->owner);
    }
    if (symbol->flags & ~old->flags & SYMBOL_WARNS)
        relink_users(update, old);
    if (is_of_the_same_kind(old, symbol))
        return;
    if (!can_keep_slots(old, symbol))
        give_up("%s has become another kind of symbol", name_of(round, id));
    relink_users(update, old);
    if (has_unsuitable_plt_entry(old, symbol))
        drop_plt_entry(update, info->record);
}

/* The stand-in has the properties of the whole old output, so an update cannot drop one. An object may change
 * its own, or go, only if another object still asks for the same as it did. */
static void check_properties(const struct round *round, uint32_t number)
{
    struct state *state = &round->update->state;
    uint64_t old = state->objects.items[number].properties_digest;
    for (uint32_t other = 0; other < state->objects.count; other++) {
        if (is_unchanged(round->update, other) && state->objects.items[other].properties_digest == old)
            return;
    }
    FOR_EACH_RELINKED(object, round) {
        if (digest_of_properties(object) == old)
            return;
    }
    give_up("%s asks other things of the processor", text_at(state, state->objects.items[number].path));
}

static void check_removed_object(const struct round *round, uint32_t number)
{
    struct state *state = &round->update->state;
    if (state->objects.items[number].wants_executable_stack)
        give_up("%s, which asked for an executable stack, is gone",
                text_at(state, state->objects.items[number].path));
    if (state->objects.items[number].properties_digest)
        check_properties(round, number);
}

static void check_object(struct round *round, const struct linked_object *object)
{
    const struct object *source = object->source;
    const char *obstacle = obstacle_in_object(&round->link.program, object);
    if (obstacle)
        give_up("%s", obstacle);
    if (object->wants_executable_stack
        != round->update->state.objects.items[round->numbers.items[object->rank]].wants_executable_stack)
        give_up("%s has changed its mind about an executable stack", object_name(source));
    uint32_t number = round->numbers.items[object->rank];
    uint64_t old_properties = round->update->state.objects.items[number].properties_digest;
    if (old_properties && old_properties != digest_of_properties(object))
        check_properties(round, number);
}

void find_affected_objects(struct round *round)
{
    const struct program *program = &round->link.program;
    FOR_EACH_RELINKED(object, round)
        check_object(round, object);
    FOR_EACH(number, &round->update->removed)
        check_removed_object(round, *number);
    FOR_EACH(id, &round->involved)
        check_name(round, *id);
    /* TLS sequences may call this function without a relocation that names it, so it must not move. */
    const struct symbol *resolver = &program->symbols[find_symbol(program, "__tls_get_addr")];
    if (is_defined_here(resolver) && resolver->file >= FIRST_RELINKED)
        give_up("%s defines __tls_get_addr", owner_name(program, resolver));
}

void keep_what_was_live(struct round *round)
{
    struct program *program = &round->link.program;
    FOR_EACH(id, &round->involved) {
        const struct name_record *old = record_of(round, *id);
        const struct symbol *symbol = &program->symbols[*id];
        bool is_wanted = (was_defined_by_object(old) && !old->is_dead) || old->needs;
        if (is_wanted && symbol->section && symbol->file >= FIRST_RELINKED)
            WRITABLE_AT(program->sections, symbol->section).flags |= SHF_GNU_RETAIN;
    }
    FOR_EACH_RELINKED(object, round) {
        FOR_EACH(id, &object->identifier_sections)
            WRITABLE_AT(program->sections, *id).flags |=
                output_of(&round->link.layout, *id)->omitted ? 0 : SHF_GNU_RETAIN;
    }
}

static bool was_used(struct state *state, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, state, name) {
        if (mention->object && mention->is_used)
            return true;
    }
    return false;
}

static void check_enclosure(const struct round *round, uint32_t id)
{
    const struct name_record *old = record_of(round, id);
    bool is_lost = may_enclose_lost_sections(round, id);
    if (is_lost && old->strength == STRENGTH_LINKER)
        give_up("the output has no section for %s", name_of(round, id));
    bool encloses = is_lost || (round->link.program.symbols[id].flags & SYMBOL_ENCLOSING);
    if (!encloses || was_used(&round->update->state, old))
        return;
    const char *section_name = strchr(symbol_name(&round->link.program, id) + strlen("__"), '_') + 1;
    if (find_unplaced(&round->update->state, section_name))
        give_up("%s keeps more sections alive now", name_of(round, id));
}

static void check_use(struct round *round, uint32_t id)
{
    const struct name_record *old = record_of(round, id);
    const struct symbol *symbol = &round->link.program.symbols[id];
    if (old->is_dead && symbol->file == STAND_IN)
        relink_object(round->update, old->owner);
    check_enclosure(round, id);
    /* The stand-in does not have the text of the warning. */
    if ((old->flags & SYMBOL_WARNS) && symbol->file == STAND_IN && is_defined_here(symbol))
        relink_object(round->update, old->owner);
    /* The IFUNC now has a canonical PLT entry, so existing pointers to it have to change to that. */
    if ((symbol->flags & SYMBOL_IFUNC)
        && (needs_of(&round->link.scanner.requests, id) & ~old->needs & NEED_CANONICAL_PLT))
        relink_users(round->update, old);
}

/* Whether the loader will insist on the name, though none of the output's libraries defines it. */
static bool is_unresolved_import(const struct round *round, uint32_t id)
{
    const struct symbol *symbol = &round->link.program.symbols[id];
    return symbol->strength == STRENGTH_UNDEFINED && (symbol->flags & (SYMBOL_REQUIRED | SYMBOL_SOUGHT))
           && needs_of(&round->link.scanner.requests, id);
}

static bool has_unresolved_imports(const struct round *round)
{
    FOR_EACH(id, &round->table_symbol_ids) {
        if (is_unresolved_import(round, *id))
            return true;
    }
    return false;
}

/* Whether the object has stopped using a name, which may have been the last thing that kept some code alive.
 */
static bool has_dropped_a_use(const struct round *round, const struct linked_object *object)
{
    struct state *state = &round->update->state;
    const struct object *source = object->source;
    struct string_map used = { 0 }; /* By the handle of the name's record. */
    for (uint32_t i = 0; i < global_count(source); i++) {
        if (!round->uses[object->rank].is_used[i] || source->mentions[i].ignored)
            continue;
        struct name_info *info = &round->names.items[source->symbol_ids[source->table.first_global + i]];
        *string_map_slot(&used, &info->record, sizeof info->record) = info;
    }
    VECTOR(handle) mentions;
    LOAD_VECTOR(&state->store, state->objects.items[round->numbers.items[object->rank]].mentions, &mentions);
    FOR_EACH(place, &mentions) {
        const struct mention_record *mention = mention_at(state, *place);
        if (mention->is_used && !string_map_find(&used, &mention->name, sizeof mention->name))
            return true;
    }
    return false;
}

/* An update keeps the code that --gc-sections would now drop. If that code needs a name that nothing defines,
 * the loader may refuse a library that it would load after a full link. */
static void check_garbage_is_harmless(const struct round *round)
{
    if (!round->link.options->gc_sections || !has_unresolved_imports(round))
        return;
    bool may_have_garbage = round->update->removed.count;
    FOR_EACH_RELINKED(object, round)
        may_have_garbage |= has_dropped_a_use(round, object);
    if (may_have_garbage)
        give_up("--gc-sections may now drop the last use of an undefined symbol");
}

/* A slot outlasts the last use of its name. The name then becomes weak, unless -u or an unused entry in some
 * symbol table keeps it strong. `is_used` is by id, and tells of the relinked objects. */
static void check_unused_slots_are_harmless(const struct round *round, bool *is_used)
{
    struct state *state = &round->update->state;
    uint32_t tls_resolver = find_symbol(&round->link.program, "__tls_get_addr"); /* Its uses go unrecorded. */
    FOR_EACH(id, &round->table_symbol_ids) {
        if (is_used[*id] || !is_unresolved_import(round, *id) || *id == tls_resolver)
            continue;
        FOR_EACH_MENTION(mention, state, record_of(round, *id))
            is_used[*id] |= mention->is_used && is_unchanged(round->update, mention->object);
        if (!is_used[*id])
            give_up("nothing uses the undefined symbol %s any more", name_of(round, *id));
    }
}

void check_uses(struct round *round)
{
    check_garbage_is_harmless(round);
    bool *is_used = NEW_ARRAY(bool, round->link.program.symbol_count);
    FOR_EACH_RELINKED(object, round) {
        const struct object *source = object->source;
        for (uint32_t i = 0; i < global_count(source); i++) {
            uint32_t id = source->symbol_ids[source->table.first_global + i];
            if (!round->uses[object->rank].is_used[i] || source->mentions[i].ignored)
                continue;
            is_used[id] = true;
            check_use(round, id);
        }
    }
    check_unused_slots_are_harmless(round, is_used);
}
