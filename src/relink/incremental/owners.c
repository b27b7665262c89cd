/* Which object owns each name and group now. That can change only where a relinked object mentions the name
 * otherwise than before, and then both the old owner and the new have to be linked again. */
#include "relink/incremental/update.h"

static const struct tally empty_tally = {
    .first_holder = NONE, .owner = NONE, .first_requirer = NONE, .first_definer = NONE
};

struct finder {
    struct round *round;
    struct state *state;
    mention_vector *old_mentions; /* By rank. */
    uint64_t (*kinds)[2];         /* By id, for one object at a time: the bits of its old and new mentions. */
    id_vector changed;
};

static void add_to_tally(struct tally *tally, struct mention_kind kind, uint32_t object)
{
    if (kind.flags & MENTION_OF_GROUP) {
        tally->first_holder = MIN(tally->first_holder, object);
        return;
    }
    enum strength strength = effective_strength(kind);
    if (strength > tally->strength || (strength == tally->strength && object < tally->owner)) {
        tally->strength = strength;
        tally->owner = object;
    }
    if (strength != STRENGTH_UNDEFINED)
        tally->first_definer = MIN(tally->first_definer, object);
    if (is_requirement(kind))
        tally->first_requirer = MIN(tally->first_requirer, object);
    tally->weak_count += strength == STRENGTH_WEAK && !(kind.flags & MENTION_IN_GROUP);
    tally->has_common |= strength == STRENGTH_COMMON;
    tally->visibility = stricter_visibility(tally->visibility, kind.visibility);
}

static void bring_into_play(struct round *round, uint32_t id, handle record)
{
    if (id >= round->notes.count) {
        size_t count = intern_id_limit(round->link.inputs.names.table);
        RESERVE(&round->notes, count);
        round->notes.count = count;
    }
    struct name_note *note = &round->notes.items[id];
    if (note->is_in_play)
        return;
    const struct interned *name = interned_at(round->link.inputs.names.table, id);
    note->is_in_play = true;
    note->record = record ? record : find_name_record(&round->update->state, name->text, name->length);
    const struct name_record *old = record_of(round, id);
    note->owner = old->strength == STRENGTH_SHARED ? NONE : old->owner;
    note->group_owner = old->group_owner;
    PUSH(&round->in_play, id);
}

static uint32_t bring_record_into_play(struct round *round, handle record)
{
    const struct name_record *name = name_at(&round->update->state, record);
    if (name->is_local)
        return 0;
    uint32_t id = intern(round->link.inputs.names.table, name->text, name->length);
    bring_into_play(round, id, record);
    return id;
}

static struct object *source_of(const struct round *round, size_t rank)
{
    return round->link.inputs.objects.items[rank - FIRST_RELINKED];
}

static void gather_names(struct finder *finder, size_t rank)
{
    struct round *round = finder->round;
    struct object *object = source_of(round, rank);
    if (object_problem(object, round->link.options) || object->holds_ir)
        give_up("%s is not an ordinary object", object_name(object));
    VECTOR(handle) handles;
    LOAD_VECTOR(&finder->state->store, finder->state->objects.items[round->numbers.items[rank]].mentions,
                &handles);
    FOR_EACH(place, &handles) {
        const struct mention_record *mention = mention_at(finder->state, *place);
        PUSH(&finder->old_mentions[rank],
             (struct listed_mention){ .id = bring_record_into_play(round, mention->name),
                                      .kind = mention->kind });
    }
    FOR_EACH(group, &object->groups)
        group->signature = is_loaded_group(object, group) ? group->signature : 0;
    mention_vector mentions = list_mentions(object);
    FOR_EACH(mention, &mentions)
        bring_into_play(round, mention->id, 0);
}

/* The program may have to export any of them now. A library that it loads in turn counts as well. */
static void gather_names_if_new(struct round *round, const struct library *library)
{
    const struct update *update = round->update;
    bool is_new = false;
    bool is_linked = false;
    FOR_EACH(record, &update->state.libraries) {
        if (update->files[record->file] == library->source) {
            is_new |= record->is_new;
            is_linked |= record->is_linked;
        }
    }
    if (!is_new && (is_linked || !update->has_new_libraries))
        return;
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->roles[i] != ROLE_NONE)
            bring_into_play(round, library->symbol_ids[i], 0);
    }
    if (is_new)
        check_new_library(round, library);
}

static struct change *change_of(struct finder *finder, uint32_t id)
{
    struct name_note *note = &finder->round->notes.items[id];
    if (note->change)
        return note->change;
    struct change *change = note->change = NEW(struct change);
    *change = (struct change){ empty_tally, empty_tally, empty_tally, NONE };
    FOR_EACH_MENTION(mention, finder->state, record_of(finder->round, id)) {
        if (mention->object)
            add_to_tally(&change->before, mention->kind, mention->object);
        if (is_outside(finder->round->update, mention->object))
            add_to_tally(&change->outside, mention->kind, mention->object);
    }
    PUSH(&finder->changed, id);
    return change;
}

/* Notes the names of which the object has other kinds of mention than before, among the `compared` bits. */
static void compare_mentions(struct finder *finder, size_t rank, const mention_vector *fresh,
                             uint64_t compared)
{
    const mention_vector *sides[] = { &finder->old_mentions[rank], fresh };
    for (size_t side = 0; side < 2; side++) {
        FOR_EACH(mention, sides[side])
            finder->kinds[mention->id][side] |= bit_of_kind(mention->kind) & compared;
    }
    for (size_t side = 0; side < 2; side++) {
        FOR_EACH(mention, sides[side]) {
            uint64_t *kinds = finder->kinds[mention->id];
            if (kinds[0] != kinds[1])
                change_of(finder, mention->id);
            kinds[0] = kinds[1] = 0;
        }
    }
}

/* Finds the changes among the `compared` kinds of mention, and tallies what the changed names have now. */
static void find_changes_of_kind(struct finder *finder, uint64_t compared)
{
    const struct round *round = finder->round;
    mention_vector *fresh = NEW_ARRAY(mention_vector, round->numbers.count);
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++) {
        fresh[rank] = list_mentions(source_of(round, rank));
        compare_mentions(finder, rank, &fresh[rank], compared);
    }
    FOR_EACH(id, &finder->changed)
        round->notes.items[*id].change->after = round->notes.items[*id].change->outside;
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++) {
        FOR_EACH(mention, &fresh[rank]) {
            struct change *change = round->notes.items[mention->id].change;
            if (change)
                add_to_tally(&change->after, mention->kind, round->numbers.items[rank]);
        }
    }
}

static void transfer(struct update *update, uint32_t *owner, uint32_t new_owner)
{
    if (*owner != new_owner) {
        relink_object(update, *owner);
        relink_object(update, new_owner);
    }
    *owner = new_owner;
}

static void settle_groups(struct finder *finder)
{
    struct round *round = finder->round;
    find_changes_of_kind(finder, bit_of_kind((struct mention_kind){ .flags = MENTION_OF_GROUP }));
    FOR_EACH(id, &finder->changed) {
        struct name_note *note = &round->notes.items[*id];
        uint32_t holder = note->change->after.first_holder;
        transfer(round->update, &note->group_owner, holder == NONE ? 0 : holder);
    }
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++) {
        FOR_EACH(group, &source_of(round, rank)->groups)
            group->discarded =
                group->signature
                && round->notes.items[group->signature].group_owner != round->numbers.items[rank];
    }
}

/* What a member defines, its archive offers. */
static void note_new_offers(const struct finder *finder, size_t rank)
{
    const struct round *round = finder->round;
    uint32_t position = finder->state->objects.items[round->numbers.items[rank]].first_offer;
    if (position == NONE)
        return;
    bool *was_defined = NEW_ARRAY(bool, round->notes.count);
    FOR_EACH(mention, &finder->old_mentions[rank])
        was_defined[mention->id] |= mention->kind.strength != STRENGTH_UNDEFINED;
    mention_vector fresh = list_mentions(source_of(round, rank));
    FOR_EACH(mention, &fresh) {
        struct change *change = round->notes.items[mention->id].change;
        if (mention->kind.strength != STRENGTH_UNDEFINED && !was_defined[mention->id])
            change->new_offer = MIN(change->new_offer, position);
    }
}

static void relink_definers(struct update *update, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, &update->state, name) {
        if (effective_strength(mention->kind) != STRENGTH_UNDEFINED)
            relink_object(update, mention->object);
    }
}

static void settle_name(struct round *round, uint32_t id)
{
    struct name_note *note = &round->notes.items[id];
    const struct name_record *old = record_of(round, id);
    const struct change *change = note->change;
    bool is_defined = change->after.strength != STRENGTH_UNDEFINED;
    bool has_any_common = change->before.has_common || change->after.has_common;
    if (has_any_common
        && (change->outside.first_definer != NONE || (old->flags & SYMBOL_IN_LIBRARY)
            || old->first_offer != NONE))
        give_up("the common symbol %s has other definitions", name_of(round, id));
    if ((old->flags & SYMBOL_WARNS) && was_defined_by_object(old))
        give_up("%s comes with a warning", name_of(round, id));
    /* --exclude-libs may hide it, which the mentions do not show. */
    if (round->link.options->excluded_libraries.count
        && ELF64_ST_VISIBILITY(old->other) != change->after.visibility)
        relink_definers(round->update, old);
    bool is_linkers_or_librarys = old->strength == STRENGTH_SHARED || old->strength == STRENGTH_LINKER
                                  || (old->owner == INTERNAL_OBJECT && (old->flags & SYMBOL_IN_OBJECT));
    if (is_defined || !is_linkers_or_librarys)
        transfer(round->update, &note->owner, change->after.owner);
    check_archive_search(round, id);
}

void find_owners(struct round *round)
{
    struct state *state = &round->update->state;
    struct finder finder = { .round = round,
                             .state = state,
                             .old_mentions = NEW_ARRAY(mention_vector, round->numbers.count) };
    FOR_EACH(exposed, &state->exposed)
        PUSH(&round->exposed_ids, bring_record_into_play(round, exposed->name));
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++)
        gather_names(&finder, rank);
    FOR_EACH(library, &round->link.inputs.libraries)
        gather_names_if_new(round, *library);
    finder.kinds = allocate_array(round->notes.count, sizeof *finder.kinds);

    settle_groups(&finder);
    if (round->update->needs_another_round)
        return;
    find_changes_of_kind(&finder, UINT64_MAX);
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++)
        note_new_offers(&finder, rank);
    FOR_EACH(id, &finder.changed)
        settle_name(round, *id);
}
