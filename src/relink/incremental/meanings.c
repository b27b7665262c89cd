/* The unchanged objects were linked for what each name meant then: how their code was relaxed, and what was
 * left to the loader, followed from it. Those for which a name now means something else are linked again. */
#include "relink/incremental/eligibility.h"
#include "relink/incremental/record.h"
#include "relink/incremental/update.h"
#include "symbols/internal.h"

enum {
    FLAGS_FOR_USERS = SYMBOL_PREEMPTIBLE | SYMBOL_ABSOLUTE | SYMBOL_IFUNC | SYMBOL_TLS | SYMBOL_FAR
                      | SYMBOL_MISSING | SYMBOL_DISCARDED,
    FLAGS_FOR_OWNER = FLAGS_FOR_USERS | SYMBOL_EXPORTED | SYMBOL_LOCALIZED,
    THREAD_LOCAL_NEEDS = NEED_TLSGD | NEED_TLSDESC | NEED_GOTTPOFF | NEED_NEGATED_GOTTPOFF,
};

static bool means_the_same(const struct name_record *old, const struct symbol *symbol)
{
    bool is_by_object = is_defined_here(symbol) && symbol->strength != STRENGTH_LINKER;
    unsigned flags = FLAGS_FOR_USERS | (symbol->strength == STRENGTH_UNDEFINED ? SYMBOL_REQUIRED : 0);
    return !((old->flags ^ symbol->flags) & flags)
           && (is_by_object ? was_defined_by_object(old) : old->strength == symbol->strength);
}

/* Slots are never given up, so they must do no harm. */
static bool can_keep_slots(const struct name_record *old, const struct symbol *symbol)
{
    unsigned harmless = NEED_GOT_SLOT | NEED_DYNAMIC_SYMBOL
                        | (symbol->flags & SYMBOL_PREEMPTIBLE ? NEED_PLT : 0)
                        | (symbol->strength == STRENGTH_UNDEFINED ? THREAD_LOCAL_NEEDS : 0);
    return !(old->needs & ~harmless) && !(old->needs && (symbol->flags & SYMBOL_IFUNC));
}

static void relink_users(struct update *update, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, &update->state, name) {
        if (mention->is_used)
            relink_object(update, mention->object);
    }
}

static void check_name(struct round *round, uint32_t id)
{
    struct update *update = round->update;
    const struct name_record *old = record_of(round, id);
    const struct symbol *symbol = &round->link.program.symbols[id];
    const struct name_note *note = &round->notes.items[id];
    if (symbol->strength == STRENGTH_LINKER && old->strength != STRENGTH_LINKER)
        give_up("the linker has to define %s now", name_of(round, id));
    if (old->strength != STRENGTH_SHARED && is_outside(update, note->owner)) {
        bool still_owns = symbol->file == STAND_IN && symbol->strength != STRENGTH_SHARED;
        if (!still_owns || ((old->flags ^ symbol->flags) & FLAGS_FOR_OWNER)
            || symbol->visibility != ELF64_ST_VISIBILITY(old->other))
            relink_object(update, note->owner);
    }
    if (means_the_same(old, symbol))
        return;
    if (!can_keep_slots(old, symbol))
        give_up("%s has changed its nature", name_of(round, id));
    relink_users(update, old);
}

/* Its size and alignment are the largest of all, and only the owner's are recorded. */
static void check_common(struct round *round, const struct linked_object *object, uint32_t index)
{
    uint32_t id = object->source->symbol_ids[index];
    const struct name_record *old = record_of(round, id);
    const struct elf_symbol *own = &object->source->table.symbols[index];
    bool has_others = false;
    FOR_EACH_MENTION(mention, &round->update->state, old)
        has_others |= is_outside(round->update, mention->object) && mention->kind.strength == STRENGTH_COMMON;
    bool is_served = round->link.program.symbols[id].file == STAND_IN && own->size <= old->size
                     && old->address % MAX(own->value, 1) == 0;
    if (old->strength == STRENGTH_COMMON && has_others && !is_served)
        give_up("the common symbol %s has other definitions", name_of(round, id));
}

/* The stand-in repeats the demands of the whole output, so those that an object drops would stay. */
static void check_demands(const struct round *round, const struct linked_object *object)
{
    const struct state *state = &round->update->state;
    uint64_t old = state->objects.items[round->numbers.items[object->rank]].demands;
    if (digest_of_demands(object) == old)
        return;
    for (uint32_t number = 0; number < state->objects.count; number++) {
        if (is_outside(round->update, number) && state->objects.items[number].demands == old)
            return;
    }
    give_up("%s asks other things of the processor", object_name(object->source));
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
    /* The unchanged objects that it would warn of are not read. */
    if (object->warnings.count)
        give_up("%s comes with a warning", object_name(source));
    check_demands(round, object);
    for (uint32_t i = 0; source->common_count && i < global_count(source); i++) {
        if (source->mentions[i].strength == STRENGTH_COMMON)
            check_common(round, object, source->table.first_global + i);
    }
}

void check_meanings(struct round *round)
{
    const struct program *program = &round->link.program;
    FOR_EACH_RELINKED(object, round)
        check_object(round, object);
    FOR_EACH(id, &round->in_play)
        check_name(round, *id);
    /* Calls of it may have no relocation of their own. */
    const struct symbol *resolver = &program->symbols[find_symbol(program, "__tls_get_addr")];
    if (is_defined_here(resolver) && resolver->file >= FIRST_RELINKED)
        give_up("%s defines __tls_get_addr", owner_name(program, resolver));
}

/* Unchanged code may use any global that was live, and any section that it can enumerate. */
void keep_what_was_live(struct round *round)
{
    const struct program *program = &round->link.program;
    FOR_EACH(id, &round->in_play) {
        const struct name_record *old = record_of(round, *id);
        const struct symbol *symbol = &program->symbols[*id];
        bool is_wanted = (was_defined_by_object(old) && !old->is_dead) || old->needs;
        if (is_wanted && symbol->section && symbol->file >= FIRST_RELINKED)
            program->sections[symbol->section].flags |= SHF_GNU_RETAIN;
    }
    FOR_EACH_RELINKED(object, round) {
        FOR_EACH(id, &object->identifier_sections)
            program->sections[*id].flags |= output_of(&round->link.layout, *id)->omitted ? 0 : SHF_GNU_RETAIN;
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

/* The stand-in has no section of that name if all were empty or collected. */
static bool may_enclose_lost_sections(const struct round *round, uint32_t id)
{
    const struct program *program = &round->link.program;
    return !is_defined_here(&program->symbols[id]) && is_enclosing_name(symbol_name(program, id));
}

static void check_enclosure(const struct round *round, uint32_t id)
{
    const struct name_record *old = record_of(round, id);
    bool is_lost = may_enclose_lost_sections(round, id);
    if (is_lost && old->strength == STRENGTH_LINKER)
        give_up("the output has no section for %s", name_of(round, id));
    bool encloses = is_lost || (round->link.program.symbols[id].flags & SYMBOL_ENCLOSING);
    if (encloses && round->link.options->gc_sections && !was_used(&round->update->state, old))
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
    if ((old->flags & SYMBOL_WARNS) && symbol->file == STAND_IN && is_defined_here(symbol)
        && round->link.options->fatal_warnings)
        give_up("%s comes with a warning", name_of(round, id));
    /* Its PLT entry has become its address, which pointers to it have to follow. */
    if ((symbol->flags & SYMBOL_IFUNC)
        && (needs_of(&round->link.scanner.requests, id) & ~old->needs & NEED_CANONICAL_PLT))
        relink_users(round->update, old);
}

/* Whether the output asks the loader for a name that none of its libraries defines. */
static bool has_unresolved_imports(const struct round *round)
{
    FOR_EACH(id, &round->exposed_ids) {
        const struct symbol *symbol = &round->link.program.symbols[*id];
        if (symbol->strength == STRENGTH_UNDEFINED && (symbol->flags & SYMBOL_REQUIRED)
            && needs_of(&round->link.scanner.requests, *id))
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
        struct name_note *note = &round->notes.items[source->symbol_ids[source->table.first_global + i]];
        *string_map_slot(&used, &note->record, sizeof note->record) = note;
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
    FOR_EACH_RELINKED(object, round) {
        if (has_dropped_a_use(round, object))
            give_up("--gc-sections may now drop the last use of an undefined symbol");
    }
}

void check_uses(struct round *round)
{
    check_garbage_is_harmless(round);
    FOR_EACH_RELINKED(object, round) {
        const struct object *source = object->source;
        for (uint32_t i = 0; i < global_count(source); i++) {
            if (round->uses[object->rank].is_used[i] && !source->mentions[i].ignored)
                check_use(round, source->symbol_ids[source->table.first_global + i]);
        }
    }
}
