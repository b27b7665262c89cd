#include "relink/incremental/update/replan.h"

#include "base/trace.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/order.h"
#include "relink/incremental/update/outlines.h"
#include "relink/incremental/update/search_test.h"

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
    chosen_vector objects = { 0 };
    RESERVE(&objects, program->objects.count);
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        const struct candidate *candidate = candidate_of(&program->objects.items[rank]);
        PUSH(&objects, (struct chosen_object){ candidate->number, candidate->archive, candidate->place,
                                               &candidate->object });
    }
    adopt_order(update, &objects);
    adopt_libraries(update, program);
    update->has_searched = true;
    trace_span("replan", start);
}

void replan_if_affected(struct round *round, const id_vector *changed)
{
    struct update *update = round->update;
    if (!update->has_searched
        && (update->must_search || (changed->count && may_affect_search(round, changed))))
        replan(update);
}
