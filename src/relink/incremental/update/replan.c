#include "relink/incremental/update/replan.h"

#include "base/trace.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/outlines.h"

/* Objects that are in their old order among themselves. */
struct chain {
    uint64_t weight;
    uint32_t last; /* A rank, or zero for the empty chain. */
};

static uint32_t old_turn_of(const struct state *state, const struct linked_object *object)
{
    uint32_t number = candidate_of(object)->number;
    return number ? state->objects.items[number].turn : NONE;
}

/* By rank: the objects that stay. The order decides which definitions win and when constructors run, so an
 * object that has overtaken another is removed and added again. We keep the heaviest chain of objects whose
 * old turns rise, as that leaves the fewest bytes to relink. Of the turns 1 4 2 3, that is usually 1 2 3.
 *
 * `best` is a Fenwick tree, which gives the heaviest chain so far that ends before some turn. */
static const bool *choose_objects_to_keep(const struct update *update, const struct program *program)
{
    const struct state *state = &update->state;
    struct chain *best = NEW_ARRAY(struct chain, state->order.count);
    uint32_t *predecessors = NEW_ARRAY(uint32_t, program->objects.count);
    struct chain heaviest = { 0 };
    for (uint32_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        uint32_t turn = old_turn_of(state, &program->objects.items[rank]);
        if (turn == NONE)
            continue;
        struct chain chain = { 0 };
        for (uint32_t i = turn - 1; i > 0; i -= i & -i)
            chain = best[i].weight > chain.weight ? best[i] : chain;
        predecessors[rank] = chain.last;
        uint32_t number = number_at_turn(state, turn);
        chain.weight += update->is_relinked[number] ? 1 : state->objects.items[number].size + 1;
        chain.last = rank;
        for (uint32_t i = turn; i < state->order.count; i += i & -i)
            best[i] = chain.weight > best[i].weight ? chain : best[i];
        heaviest = chain.weight > heaviest.weight ? chain : heaviest;
    }
    bool *stays = NEW_ARRAY(bool, program->objects.count);
    for (uint32_t rank = heaviest.last; rank; rank = predecessors[rank])
        stays[rank] = true;
    return stays;
}

static struct member_record *change_member(struct state *state, uint32_t archive, uint32_t place)
{
    struct span members = state->archives.items[archive].members;
    return (struct member_record *)store_change(&state->store, members.start, members.size) + place;
}

/* Returns the number of a record that has no turn yet. */
static uint32_t admit_object(struct update *update, const struct candidate *candidate)
{
    struct state *state = &update->state;
    if (candidate->number && state->objects.items[candidate->number].turn == NONE)
        return candidate->number;
    const struct object *object =
        candidate->number ? reopen_object(update, candidate->number) : &candidate->object;
    uint32_t number = add_object_record(update, object);
    struct object_record *record = &state->objects.items[number];
    if (candidate->number) {
        const struct object_record *old = &state->objects.items[candidate->number];
        record->has_outline = old->has_outline;
        record->outline = old->outline;
        record->outline_mention_count = old->outline_mention_count;
    }
    if (candidate->archive == NONE) {
        update->sequence.items[candidate->place].index = number;
        return number;
    }
    struct member_record *member = change_member(state, candidate->archive, candidate->place);
    member->object = number;
    member->file = state->archives.items[candidate->archive].has_member_files ? record->file : NONE;
    return number;
}

static void unlink_removed_members(struct state *state)
{
    for (uint32_t archive = 0; archive < state->archives.count; archive++) {
        struct span span = state->archives.items[archive].members;
        const struct member_record *members = span_contents(&state->store, span);
        for (uint32_t i = 0; i < span.size / sizeof *members; i++) {
            if (state->objects.items[members[i].object].is_removed)
                change_member(state, archive, i)->object = 0;
        }
    }
}

/* Removes the objects from turn `begin` to turn `end`. They stay in the order, as remove_object explains. */
static void remove_turns(struct update *update, id_vector *order, uint32_t begin, uint32_t end)
{
    for (uint32_t turn = begin; turn < end; turn++) {
        remove_object(update, number_at_turn(&update->state, turn));
        PUSH(order, number_at_turn(&update->state, turn));
    }
}

static void adopt_order(struct update *update, const struct program *program)
{
    struct state *state = &update->state;
    const bool *stays = choose_objects_to_keep(update, program);
    id_vector order = { 0 };
    PUSH(&order, INTERNAL_OBJECT);
    uint32_t next_turn = INTERNAL_OBJECT + 1;
    for (uint32_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        const struct candidate *candidate = candidate_of(&program->objects.items[rank]);
        if (stays[rank]) {
            uint32_t turn = state->objects.items[candidate->number].turn;
            remove_turns(update, &order, next_turn, turn);
            next_turn = turn + 1;
        }
        PUSH(&order, stays[rank] ? candidate->number : admit_object(update, candidate));
    }
    remove_turns(update, &order, next_turn, state->order.count);
    state->order = order;
    for (uint32_t turn = 0; turn < order.count; turn++)
        state->objects.items[order.items[turn]].turn = turn;
    if (update->removed.count)
        unlink_removed_members(state);
}

static void adopt_libraries(struct update *update, const struct program *program)
{
    struct state *state = &update->state;
    bool may_be_static =
        !is_position_independent(&update->options) || update->options.input_state.static_only;
    if (may_be_static && state->root.has_libraries != (program->libraries.count > 0))
        give_up("the program gains its first shared library, or loses its last");
    id_vector old_turns = { 0 };
    FOR_EACH(record, &state->libraries)
        PUSH(&old_turns, record->turn);
    record_search_outcome(state, program);
    for (size_t i = 0; i < old_turns.count; i++) {
        if (state->libraries.items[i].turn != old_turns.items[i])
            update->has_other_libraries = update->needs_another_round = true;
    }
}

void replan(struct update *update)
{
    uint64_t start = trace_clock();
    const struct program *program = search_with_outlines(update);
    if (program->has_late_members)
        give_up("an archive serves an object that follows it");
    adopt_order(update, program);
    adopt_libraries(update, program);
    update->has_searched = true;
    trace_span("replan", start);
}

/* What the cheap test knows about a name. */
enum {
    SOUGHT_OUTSIDE_OBJECTS = 1 << 0,
    DEFINED_BY_LIBRARY = 1 << 1,
    DEFINED_BY_LIBRARY_PASSED_OVER = 1 << 2,
};

static const uint8_t *survey_names(struct round *round)
{
    struct inputs *inputs = &round->link.inputs;
    id_vector sought = list_names_sought_outside_objects(inputs);
    uint8_t *facts = NEW_ARRAY(uint8_t, intern_id_limit(inputs->names.table));
    FOR_EACH(id, &sought)
        facts[*id] |= SOUGHT_OUTSIDE_OBJECTS;
    for (size_t place = 0; place < inputs->libraries.count; place++) {
        const struct library *library = inputs->libraries.items[place];
        bool was_passed_over = round->update->state.libraries.items[place].was_passed_over;
        for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
            if (role_defines_any_version(library->roles[i]))
                facts[library->symbol_ids[i]] |=
                    DEFINED_BY_LIBRARY | (was_passed_over ? DEFINED_BY_LIBRARY_PASSED_OVER : 0);
        }
    }
    return facts;
}

/* The search acts on a name only while it is lacking: from the first reference to the first definition. So an
 * edit can matter in just two ways.
 *
 *  - The name is lacking for longer, and the search has passed over something that defines it.
 *  - The name is lacking for less long, and it was decisive: a member or library was linked for its sake.
 *
 * This tests the first, and adds the name to `shortened` if the second might hold. */
static bool may_link_more(struct round *round, uint32_t id, uint8_t facts, struct string_map *shortened)
{
    struct state *state = &round->update->state;
    const struct mention_summary *before = &round->names.items[id].change->before;
    const struct mention_summary *after = &round->names.items[id].change->after;
    const struct interned *name = interned_at(round->link.inputs.names.table, id);
    /* These bring other rules into play. */
    bool is_hidden_from_library = (facts & DEFINED_BY_LIBRARY) && (before->visibility || after->visibility);
    if (before->has_common || after->has_common || is_hidden_from_library
        || memchr(name->text, '@', name->length))
        return true;
    uint64_t digest = digest_of_name(&round->link.inputs.names, id);
    if (after->first_requirer > before->first_requirer || after->first_definer < before->first_definer)
        *string_map_slot(shortened, copy_of(&digest, sizeof digest), sizeof digest) = round;
    bool is_longer =
        after->first_requirer < before->first_requirer || after->first_definer > before->first_definer;
    bool is_lacking = after->first_requirer < after->first_definer || (facts & SOUGHT_OUTSIDE_OBJECTS);
    return is_longer && is_lacking
           && ((facts & DEFINED_BY_LIBRARY_PASSED_OVER) || may_be_offered(state, digest));
}

/* A reference to name@VERSION also looks for the plain name, which the mentions of that do not show. */
static bool has_versioned_names(const struct round *round, uint32_t id)
{
    const struct change *change = round->names.items[id].change;
    return round->update->state.root.has_versioned_names
           && change->before.first_definer != change->after.first_definer
           && (record_of(round, id)->flags & SYMBOL_WANTED_BY_VERSION);
}

static bool may_affect_search(struct round *round, const id_vector *changed)
{
    struct state *state = &round->update->state;
    const uint8_t *facts = survey_names(round);
    struct string_map shortened = { 0 }; /* By digest. */
    FOR_EACH(id, changed) {
        if (may_link_more(round, *id, facts[*id], &shortened) || has_versioned_names(round, *id))
            return true;
    }
    const uint64_t *decisive =
        shortened.count ? span_contents(&state->store, state->root.decisive_names) : NULL;
    for (size_t i = 0; decisive && i < state->root.decisive_names.size / sizeof *decisive; i++) {
        if (string_map_find(&shortened, &decisive[i], sizeof *decisive))
            return true;
    }
    return false;
}

void replan_if_affected(struct round *round, const id_vector *changed)
{
    struct update *update = round->update;
    if (!update->has_searched
        && (update->must_search || (changed->count && may_affect_search(round, changed))))
        replan(update);
}
