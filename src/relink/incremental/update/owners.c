#include "relink/incremental/update/owners.h"

#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/replan.h"

enum {
    REMOVED = INTERNAL_OBJECT /* A rank that no relinked object has. */
};

static const struct mention_summary empty_summary = {
    .first_with_group = NONE, .owner = NONE, .first_requirer = NONE, .first_definer = NONE
};

struct finder {
    struct round *round;
    struct state *state;
    mention_vector *old_mentions; /* By rank. Those of all the removed objects are at REMOVED. */
    uint64_t (*kinds)[2];         /* By id, for one object at a time: the bits of its old and new mentions. */
    id_vector changed;
};

static void add_to_summary(struct mention_summary *summary, struct mention_kind kind, uint32_t turn)
{
    if (has_group(kind))
        summary->first_with_group = MIN(summary->first_with_group, turn);
    if (kind.flags & MENTION_OF_GROUP)
        return;
    enum strength strength = effective_strength(kind);
    if (is_stronger(strength, summary->strength)
        || (strength == summary->strength && turn < summary->owner)) {
        summary->strength = strength;
        summary->owner = turn;
    }
    if (strength != STRENGTH_UNDEFINED)
        summary->first_definer = MIN(summary->first_definer, turn);
    if (is_requirement(kind))
        summary->first_requirer = MIN(summary->first_requirer, turn);
    summary->has_common |= strength == STRENGTH_COMMON;
    summary->visibility = stricter_visibility(summary->visibility, kind.visibility);
}

static void involve_name(struct round *round, uint32_t id, handle record)
{
    if (id >= round->names.count) {
        size_t count = intern_id_limit(round->link.inputs.names.table);
        RESERVE(&round->names, count);
        round->names.count = count;
    }
    struct name_info *info = &round->names.items[id];
    if (info->is_involved)
        return;
    const struct interned *name = interned_at(round->link.inputs.names.table, id);
    info->is_involved = true;
    info->record = record ? record : find_name_record(&round->update->state, name->text, name->length);
    const struct name_record *old = record_of(round, id);
    info->owner = old->strength == STRENGTH_SHARED ? NONE : old->owner;
    info->group_owner = old->group_owner;
    PUSH(&round->involved, id);
}

static uint32_t involve_recorded_name(struct round *round, handle record)
{
    const struct name_record *name = name_at(&round->update->state, record);
    if (name->is_local)
        return 0;
    const char *text = text_of_name(&round->update->state, name);
    uint32_t id = intern(round->link.inputs.names.table, text, strlen(text));
    involve_name(round, id, record);
    return id;
}

static void gather_old_names(const struct finder *finder, uint32_t number, mention_vector *mentions)
{
    VECTOR(handle) handles;
    LOAD_VECTOR(&finder->state->store, finder->state->objects.items[number].mentions, &handles);
    FOR_EACH(place, &handles) {
        const struct mention_record *mention = mention_at(finder->state, *place);
        PUSH(mentions, (struct listed_mention){ .id = involve_recorded_name(finder->round, mention->name),
                                                .kind = mention->kind });
    }
}

static void gather_names(struct finder *finder, size_t rank)
{
    struct round *round = finder->round;
    struct object *object = relinked_source(round, rank);
    if (object_problem(object, round->link.options) || object->holds_ir)
        give_up("%s is not an ordinary object", object_name(object));
    gather_old_names(finder, round->numbers.items[rank], &finder->old_mentions[rank]);
    FOR_EACH(group, &object->groups)
        group->signature = has_one_owner(object, group) ? group->signature : 0;
    mention_vector mentions = list_mentions(object);
    FOR_EACH(mention, &mentions)
        involve_name(round, mention->id, 0);
}

/* A library that is new to the link may make the output export any of its names. An earlier round may have
 * read it, so its ids are of no use. */
static void gather_library_names(struct round *round, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const char *name = library->table.names.text + library->table.symbols[i].name;
        if (library->roles[i] != ROLE_NONE)
            involve_name(round, intern(round->link.inputs.names.table, name, strlen(name)), 0);
    }
}

/* Another version script or list of symbols may export or hide any definition whose visibility allows it. */
static void gather_visible_definitions(struct round *round, uint32_t number)
{
    struct state *state = &round->update->state;
    VECTOR(handle) handles;
    LOAD_VECTOR(&state->store, state->objects.items[number].mentions, &handles);
    FOR_EACH(place, &handles) {
        const struct mention_record *mention = mention_at(state, *place);
        bool is_visible =
            mention->kind.visibility == STV_DEFAULT || mention->kind.visibility == STV_PROTECTED;
        if (is_visible && effective_strength(mention->kind) != STRENGTH_UNDEFINED)
            involve_recorded_name(round, mention->name);
    }
}

static struct change *change_of(struct finder *finder, uint32_t id)
{
    struct name_info *info = &finder->round->names.items[id];
    if (info->change)
        return info->change;
    struct change *change = info->change = NEW(struct change);
    *change = (struct change){ empty_summary, empty_summary, empty_summary };
    FOR_EACH_MENTION(mention, finder->state, record_of(finder->round, id)) {
        uint32_t turn = finder->state->objects.items[mention->object].turn;
        if (mention->object)
            add_to_summary(&change->before, mention->kind, turn);
        if (is_unchanged(finder->round->update, mention->object))
            add_to_summary(&change->unchanged, mention->kind, turn);
    }
    PUSH(&finder->changed, id);
    return change;
}

/* Notes a change for each name that the object mentions differently than before. `compared` selects the kinds
 * of mention that count, by their bits. */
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

/* Finds the changes in all relinked objects, and sums up the mentions that the changed names have now. */
static void find_changes_of_kind(struct finder *finder, uint64_t compared)
{
    const struct round *round = finder->round;
    mention_vector *fresh = NEW_ARRAY(mention_vector, round->numbers.count);
    compare_mentions(finder, REMOVED, &fresh[REMOVED], compared);
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++) {
        fresh[rank] = list_mentions(relinked_source(round, rank));
        compare_mentions(finder, rank, &fresh[rank], compared);
    }
    FOR_EACH(id, &finder->changed)
        round->names.items[*id].change->after = round->names.items[*id].change->unchanged;
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++) {
        FOR_EACH(mention, &fresh[rank]) {
            struct change *change = round->names.items[mention->id].change;
            if (change)
                add_to_summary(&change->after, mention->kind,
                               finder->state->objects.items[round->numbers.items[rank]].turn);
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
        struct name_info *info = &round->names.items[*id];
        uint32_t holder = number_at_turn(finder->state, info->change->after.first_with_group);
        transfer(round->update, &info->group_owner, holder == NONE ? 0 : holder);
    }
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++) {
        FOR_EACH(group, &relinked_source(round, rank)->groups)
            group->discarded =
                group->signature
                && round->names.items[group->signature].group_owner != round->numbers.items[rank];
    }
}

static void settle_name(struct round *round, uint32_t id)
{
    struct name_info *info = &round->names.items[id];
    const struct name_record *old = record_of(round, id);
    const struct change *change = info->change;
    bool is_defined = change->after.strength != STRENGTH_UNDEFINED;
    /* --exclude-libs may hide the name, which the mentions do not show, so its definers have to be read. */
    if (round->link.options->excluded_libraries.count
        && ELF64_ST_VISIBILITY(old->other) != change->after.visibility)
        relink_definers(round->update, old);
    bool is_linkers_or_librarys = old->strength == STRENGTH_SHARED || old->strength == STRENGTH_LINKER
                                  || (old->owner == INTERNAL_OBJECT && (old->flags & SYMBOL_IN_OBJECT));
    if (is_defined || !is_linkers_or_librarys)
        transfer(round->update, &info->owner, number_at_turn(&round->update->state, change->after.owner));
}

/* --exclude-libs also hides a name whose definition --defsym replaces, which the mentions do not show. */
static void relink_replaced_definers(const struct round *round)
{
    FOR_EACH(id, &round->table_symbol_ids) {
        if (record_of(round, *id)->strength == STRENGTH_LINKER)
            relink_definers(round->update, record_of(round, *id));
    }
}

/* See versions.h. Noting a change for a versioned name makes the stand-in go by its mentions, of which it now
 * has none. */
static void renew_versioned_names(struct finder *finder)
{
    struct round *round = finder->round;
    struct intern_table *table = round->link.inputs.names.table;
    for (size_t i = 0; i < round->involved.count; i++) {
        uint32_t id = round->involved.items[i];
        const struct interned *name = interned_at(table, id);
        const char *at = memchr(name->text, '@', name->length);
        if (!at)
            continue;
        change_of(finder, id);
        uint32_t plain = intern(table, name->text, at - name->text);
        involve_name(round, plain, 0);
        relink_definers(round->update, record_of(round, plain));
    }
}

void find_owners(struct round *round)
{
    struct state *state = &round->update->state;
    struct finder finder = { .round = round,
                             .state = state,
                             .old_mentions = NEW_ARRAY(mention_vector, round->numbers.count) };
    FOR_EACH(table_symbol, &state->table_symbols)
        PUSH(&round->table_symbol_ids, involve_recorded_name(round, table_symbol->name));
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++)
        gather_names(&finder, rank);
    FOR_EACH(number, &round->update->removed)
        gather_old_names(&finder, *number, &finder.old_mentions[REMOVED]);
    FOR_EACH(library, &round->update->new_libraries)
        gather_library_names(round, *library);
    for (size_t turn = 0; round->update->has_other_symbol_lists && turn < state->order.count; turn++)
        gather_visible_definitions(round, number_at_turn(state, turn));
    if (round->update->renews_versions)
        renew_versioned_names(&finder);
    finder.kinds = allocate_array(round->names.count, sizeof *finder.kinds);

    if (round->link.options->excluded_libraries.count)
        relink_replaced_definers(round);
    settle_groups(&finder);
    if (round->update->needs_another_round)
        return;
    find_changes_of_kind(&finder, UINT64_MAX);
    replan_if_affected(round, &finder.changed);
    if (round->update->needs_another_round)
        return;
    FOR_EACH(id, &finder.changed)
        settle_name(round, *id);
}
