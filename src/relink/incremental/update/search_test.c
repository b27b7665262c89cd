#include "relink/incremental/update/search_test.h"

#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/order.h"

/* What the test knows about a name. */
enum {
    SOUGHT_OUTSIDE_OBJECTS = 1 << 0,
    DEFINED_BY_LIBRARY = 1 << 1,
    DEFINED_BY_LIBRARY_PASSED_OVER = 1 << 2,
};

struct search_test {
    struct round *round;
    const uint8_t *facts; /* By id. */
    uint32_t fact_count;
    uint32_t *moments;           /* By turn. The objects of one run are alike to the search, and share one. */
    struct string_map shortened; /* By digest: the names that are lacking for less long. */
};

static uint32_t *find_moments(struct update *update)
{
    const struct state *state = &update->state;
    const uint32_t *runs = find_runs(update);
    uint32_t *moments = NEW_ARRAY(uint32_t, state->order.count);
    for (uint32_t turn = INTERNAL_OBJECT + 1; turn < state->order.count; turn++) {
        uint32_t run = runs[number_at_turn(state, turn)];
        bool continues_run = run && run == runs[number_at_turn(state, turn - 1)];
        moments[turn] = continues_run || turn < update->early_turn_count ? moments[turn - 1] : turn;
    }
    return moments;
}

/* Negative if the left turn comes sooner for the search, and positive if later. NONE comes last. */
static int compare_turns(const struct search_test *test, uint32_t left, uint32_t right)
{
    return compare_numbers(left == NONE ? NONE : test->moments[left],
                           right == NONE ? NONE : test->moments[right]);
}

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

static bool is_ever_lacking(const struct search_test *test, uint32_t id,
                            const struct mention_summary *summary)
{
    return compare_turns(test, summary->first_requirer, summary->first_definer) < 0
           || (test->facts[id] & SOUGHT_OUTSIDE_OBJECTS);
}

/* The search acts on a name only while it is lacking: from the first reference to the first definition. So an
 * edit can matter in just two ways.
 *
 *  - The name is lacking for longer, and the search has passed over something that defines it.
 *  - The name is lacking for less long, and it was decisive: a member or library was linked for its sake.
 *
 * This tests the first, and adds the name to `shortened` if the second might hold. */
static bool may_link_more(struct search_test *test, uint32_t id)
{
    struct round *round = test->round;
    uint8_t facts = test->facts[id];
    struct state *state = &round->update->state;
    const struct mention_summary *before = &round->names.items[id].change->before;
    const struct mention_summary *after = &round->names.items[id].change->after;
    const struct interned *name = interned_at(round->link.inputs.names.table, id);
    /* These bring other rules into play. */
    bool is_hidden_from_library = (facts & DEFINED_BY_LIBRARY) && (before->visibility || after->visibility)
                                  && (is_ever_lacking(test, id, before) || is_ever_lacking(test, id, after));
    /* A reference to name@VERSION may be recorded under the plain name, though it seeks other things. */
    bool has_versions =
        memchr(name->text, '@', name->length) || (record_of(round, id)->flags & SYMBOL_WANTED_BY_VERSION);
    if (before->has_common || after->has_common || is_hidden_from_library || has_versions)
        return true;
    uint64_t digest = digest_of_name(&round->link.inputs.names, id);
    int shift_of_start = compare_turns(test, after->first_requirer, before->first_requirer);
    int shift_of_end = compare_turns(test, after->first_definer, before->first_definer);
    if (shift_of_start > 0 || shift_of_end < 0)
        *string_map_slot(&test->shortened, copy_of(&digest, sizeof digest), sizeof digest) = test;
    bool is_longer = shift_of_start < 0 || shift_of_end > 0;
    return is_longer && is_ever_lacking(test, id, after)
           && ((facts & DEFINED_BY_LIBRARY_PASSED_OVER) || may_be_offered(state, digest));
}

static bool has_lost_a_decisive_name(const struct search_test *test)
{
    struct update *update = test->round->update;
    struct span span = update->state.root.decisions;
    const struct decision_record *decisions =
        test->shortened.count ? span_contents(&update->state.store, span) : NULL;
    for (size_t i = 0; decisions && i < span.size / sizeof *decisions; i++) {
        uint32_t object = decisions[i].object;
        bool is_renewed = object && update->state.objects.items[object].turn < update->early_turn_count;
        if (!is_renewed && string_map_find(&test->shortened, &decisions[i].digest, sizeof(uint64_t)))
            return true;
    }
    return false;
}

/* An archive of the early part has new offers. The search comes back to it for a name that stays undefined,
 * which some links tolerate. */
static bool may_serve_late(const struct search_test *test)
{
    struct round *round = test->round;
    struct state *state = &round->update->state;
    const struct names *names = &round->link.inputs.names;
    for (uint32_t id = 1; id < test->fact_count; id++) {
        bool is_sought = (test->facts[id] & SOUGHT_OUTSIDE_OBJECTS)
                         || (record_of(round, id)->strength == STRENGTH_UNDEFINED
                             && (record_of(round, id)->flags & SYMBOL_REQUIRED));
        if (!is_sought || (test->facts[id] & DEFINED_BY_LIBRARY)
            || !may_be_offered(state, digest_of_name(names, id)))
            continue;
        const struct interned *name = interned_at(names->table, id);
        handle record = find_name_record(state, name->text, name->length);
        if (!record || name_at(state, record)->strength == STRENGTH_UNDEFINED)
            return true;
    }
    return false;
}

bool may_affect_search(struct round *round, const id_vector *changed)
{
    struct search_test test = { .round = round,
                                .facts = survey_names(round),
                                .moments = find_moments(round->update) };
    test.fact_count = intern_id_limit(round->link.inputs.names.table);
    FOR_EACH(id, changed) {
        if (may_link_more(&test, *id))
            return true;
    }
    return has_lost_a_decisive_name(&test)
           || (round->update->must_search_early_part && may_serve_late(&test));
}
