#include "relink/incremental/update/libraries.h"

#include "relink/incremental/record/inputs.h"
#include "symbols/indirect_libraries.h"

static void drop_other_mentions(struct state *state)
{
    bool *is_linked = NEW_ARRAY(bool, state->files.count);
    FOR_EACH(record, &state->libraries)
        is_linked[record->file] |= record->is_linked;
    size_t count = 0;
    FOR_EACH(record, &state->libraries) {
        if (record->is_linked || !is_linked[record->file])
            state->libraries.items[count++] = *record;
    }
    state->libraries.count = count;
}

/* Marks the libraries that this round has made needed. The next round links them from the start, and involves
 * all of their names. */
static void find_new_libraries(struct round *round)
{
    struct update *update = round->update;
    const struct inputs *inputs = &round->link.inputs;
    struct library_record *record = update->state.libraries.items;
    FOR_EACH(input, &inputs->sequence) {
        if (input->kind != INPUT_LIBRARY)
            continue;
        if (!record->is_linked && input->library->linked
            && input->library->position == input - inputs->sequence.items)
            record->is_linked = record->is_new = update->has_new_libraries = update->needs_another_round =
                true;
        record++;
    }
    drop_other_mentions(&update->state);
}

static const struct change *change_to(const struct round *round, uint32_t id)
{
    return id < round->names.count ? round->names.items[id].change : NULL;
}

static bool is_served_by(const struct round *round, uint32_t id, uint32_t rank)
{
    const struct symbol *symbol = &round->link.program.symbols[id];
    return symbol->strength == STRENGTH_SHARED && symbol->file == rank;
}

/* Whether the name, which the library defines, may have stopped being a reason to link it. */
static bool is_less_wanted(const struct round *round, uint32_t id, uint32_t rank, uint32_t position)
{
    const struct change *change = change_to(round, id);
    if (change
        && (change->after.first_requirer > change->before.first_requirer
            || change->after.first_definer < change->before.first_definer))
        return true;
    const struct name_record *old = record_of(round, id);
    return old->strength == STRENGTH_SHARED && old->owner == position && !is_served_by(round, id, rank);
}

static bool is_required_before(const struct round *round, uint32_t id, uint32_t position)
{
    struct state *state = &round->update->state;
    const struct change *change = change_to(round, id);
    if (change)
        return change->after.first_requirer != NONE
               && object_at_turn(state, change->after.first_requirer)->position <= position;
    FOR_EACH_MENTION(mention, state, record_of(round, id)) {
        if (mention->object && is_requirement(mention->kind)
            && state->objects.items[mention->object].position <= position)
            return true;
    }
    return false;
}

static bool has_lost_a_use(const struct round *round, uint32_t rank, uint32_t position)
{
    const struct library *library = round->link.program.libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (role_defines_name(library->roles[i])
            && is_less_wanted(round, library->symbol_ids[i], rank, position))
            return true;
    }
    return false;
}

/* Whether an object before the library needs it. A use by a later object proves nothing, as another library
 * or an archive might serve that. */
static bool serves_earlier_object(const struct round *round, uint32_t rank, uint32_t position)
{
    const struct library *library = round->link.program.libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = library->symbol_ids[i];
        if (is_served_by(round, id, rank) && is_required_before(round, id, position))
            return true;
    }
    return false;
}

/* Whether a name that the library defines may now be lacking at an earlier point of the command line. */
static bool may_be_wanted_sooner(const struct round *round, uint32_t rank)
{
    const struct library *library = round->link.program.libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const struct change *change = change_to(round, library->symbol_ids[i]);
        if (role_defines_name(library->roles[i]) && change
            && (change->after.first_requirer < change->before.first_requirer
                || change->after.first_definer > change->before.first_definer))
            return true;
    }
    return round->update->has_new_libraries;
}

static void check_library(const struct round *round, const struct library_record *record, uint32_t rank)
{
    /* It was not needed where it was first named. If it is now, it moves ahead of other libraries. */
    if (record->first_position < record->position && may_be_wanted_sooner(round, rank))
        give_up("%s may be needed where it is first named", round->link.program.libraries.items[rank]->path);
    bool is_in_doubt = record->is_new || (record->as_needed && has_lost_a_use(round, rank, record->position));
    if (is_in_doubt && !serves_earlier_object(round, rank, record->position))
        give_up("%s %s", round->link.program.libraries.items[rank]->path,
                record->is_new ? "is needed now, but not by an object before it" : "may no longer be needed");
}

void check_libraries(struct round *round)
{
    /* The state watches only those that the full link opened, and knows only their names. */
    if (digest_of_indirect_libraries(&round->link.program)
        != round->update->state.root.indirect_library_digest)
        give_up("the libraries need other libraries than before");
    if (needed_library_count(&round->link.program) != round->link.program.libraries.count)
        give_up("an indirect library serves a weak reference");
    find_new_libraries(round);
    if (round->update->needs_another_round)
        return;
    uint32_t rank = 0;
    FOR_EACH(record, &round->update->state.libraries) {
        if (record->is_linked)
            check_library(round, record, rank++);
    }
}
