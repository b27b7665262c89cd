#include "relink/incremental/update/replan.h"

#include "base/trace.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/order.h"
#include "relink/incremental/update/outlines.h"
#include "relink/incremental/update/search_test.h"

/* Whether a library that is not linked needs one that the command does not name. */
static bool has_idle_library_with_hidden_needs(const struct inputs *inputs)
{
    struct string_map sonames = { 0 };
    FOR_EACH(library, &inputs->libraries)
        *string_map_slot(&sonames, (*library)->soname, strlen((*library)->soname)) = *library;
    FOR_EACH(library, &inputs->libraries) {
        FOR_EACH(name, &(*library)->dependencies) {
            if (!(*library)->linked && !string_map_find(&sonames, *name, strlen(*name)))
                return true;
        }
    }
    return false;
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
    bool has_dropped_one = false;
    for (size_t i = 0; i < old_turns.count; i++) {
        has_dropped_one |= old_turns.items[i] != NONE && state->libraries.items[i].turn == NONE;
        if (state->libraries.items[i].turn != old_turns.items[i])
            update->has_other_libraries = update->needs_another_round = true;
    }
    /* The state does not say which files were read only to find what such a library needs. */
    if (has_dropped_one && update->options.reports.dependency_file
        && has_idle_library_with_hidden_needs(program->inputs))
        give_up("the dependency file may lose the libraries that another library needed");
}

static chosen_vector list_chosen_objects(const struct program *program)
{
    chosen_vector objects = { 0 };
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        const struct candidate *candidate = candidate_of(&program->objects.items[rank]);
        PUSH(&objects, (struct chosen_object){ candidate->number, candidate->archive, candidate->place,
                                               &candidate->object });
    }
    return objects;
}

void replan(struct update *update)
{
    uint64_t start = trace_clock();
    const struct program *program = search_with_outlines(update, NULL, update->state.order.count);
    if (program->has_late_members)
        give_up("an archive serves an object that follows it");
    chosen_vector objects = list_chosen_objects(program);
    adopt_order(update, &objects);
    adopt_libraries(update, program);
    update->has_searched = true;
    trace_span("replan", start);
}

/* The turn of the first object that comes after the early part. */
static uint32_t first_turn_after(struct update *update, struct early_part early)
{
    struct state *state = &update->state;
    const uint32_t *runs = find_runs(update);
    uint32_t last_early_run = 0;
    for (uint32_t place = 0; place < early.input_count; place++) {
        if (update->sequence.items[place].kind == INPUT_OBJECT)
            last_early_run = runs[update->sequence.items[place].index];
    }
    uint32_t first = INTERNAL_OBJECT + 1;
    while (first < state->order.count && runs[number_at_turn(state, first)] <= last_early_run)
        first++;
    for (uint32_t archive = early.archive_count; archive < state->archives.count; archive++) {
        struct span span = state->archives.items[archive].members;
        const struct member_record *members = span_contents(&state->store, span);
        for (uint32_t i = 0; i < span.size / sizeof *members; i++) {
            if (members[i].object)
                first = MIN(first, state->objects.items[members[i].object].turn);
        }
    }
    return first;
}

/* Searches only the early part, and assumes that the rest goes as before. To the rest it does not matter when
 * a name was mentioned within that part, so the quick test can then take its objects for a single run, and
 * check the assumption. Returns false, having done nothing, if there is no such search to make. */
static bool replan_early_part(struct update *update)
{
    struct state *state = &update->state;
    uint64_t start = trace_clock();
    struct early_part early = find_early_part(state, &update->sequence);
    if (!early.input_count)
        return false;
    uint32_t first_late = first_turn_after(update, early);
    const struct program *program = search_with_outlines(update, &early, first_late);
    if (program->has_late_members)
        return false;
    chosen_vector objects = list_chosen_objects(program);
    size_t late_count = state->order.count - first_late;
    for (uint32_t turn = first_late; turn < state->order.count; turn++) {
        if (!object_at_turn(state, turn)->is_removed)
            PUSH(&objects, (struct chosen_object){ .number = number_at_turn(state, turn) });
    }
    adopt_order(update, &objects);
    update->early_turn_count = state->order.count - late_count;
    update->has_searched_early_part = true;
    record_early_search_outcome(state, program, update->early_turn_count);
    trace_span("replan the early part", start);
    return true;
}

void replan_if_affected(struct round *round, const id_vector *changed)
{
    struct update *update = round->update;
    if (update->has_searched)
        return;
    if (!update->must_search && !update->has_searched_early_part) {
        if (!update->must_search_early_part && (!changed->count || !may_affect_search(round, changed)))
            return;
        update->must_search = !replan_early_part(update);
        /* The turns have changed, so the names have to be weighed again before the test. */
        if (update->needs_another_round && !update->must_search)
            return;
    }
    if (update->must_search || may_affect_search(round, changed))
        replan(update);
}
