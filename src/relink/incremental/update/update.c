/* An update is an ordinary link of only the objects that have changed, written over the old output. One
 * made-up object, the stand-in, represents all the others: it defines their symbols at the addresses that
 * they already have. So the ordinary phases resolve, scan and relocate, and only placement and writing
 * differ.
 *
 *     main.o   calls f                    f.o is edited: f grows, and now calls g
 *     f.o      defines f at 0x1100
 *     g.o      defines g at 0x1200
 *
 * 1. changes.c finds that f.o is the only changed input, so f.o is "relinked" and the others are "unchanged".
 * 2. owners.c looks up each name of the new and the old f.o in the state. A name's record lists its mentions:
 *    which objects define it or refer to it, and how strongly. f.o mentions f as before, so it still owns f.
 *    Its mention of g is new, so all mentions of g are weighed again, and g.o's definition still wins.
 * 3. stand_in.c gives the stand-in a definition of g at 0x1200 and a reference to f. The ordinary resolver
 *    binds the call in f.o to the stand-in's g. A name that no object defines goes to a shared library.
 * 4. placement.c finds that f no longer fits at 0x1100, and moves it to the slack after .text, at 0x5000.
 * 5. moves.c follows the mentions of f to the recorded place of the call in main.o, and patches that field.
 *    main.o itself is never read.
 *
 * Sometimes an unchanged object needs more than new addresses. Had the edit removed f, with a weak f waiting
 * in g.o, then g.o would be the new owner. Such an object joins the relinked ones, and the update starts
 * another round from step 2. Had f come to call a function in an archive, step 2 would have had replan.c
 * repeat the search of the archives. A member that comes is then relinked like an empty object that has been
 * edited, and one that goes is relinked to nothing.
 *
 * Whatever an update cannot prove equal to a full link makes it give up. No file is written before the last
 * round, so a full link can follow. */
#include "relink/incremental/update/update.h"

#include "base/clock.h"
#include "base/trace.h"
#include "layout/addresses.h"
#include "relink/incremental/record/command.h"
#include "relink/incremental/record/objects.h"
#include "relink/incremental/record/symbols.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/incremental/update/affected.h"
#include "relink/incremental/update/assignments.h"
#include "relink/incremental/update/changes.h"
#include "relink/incremental/update/commons.h"
#include "relink/incremental/update/contents.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/gdb_index.h"
#include "relink/incremental/update/headers.h"
#include "relink/incremental/update/inputs.h"
#include "relink/incremental/update/islands.h"
#include "relink/incremental/update/loaded_libraries.h"
#include "relink/incremental/update/map.h"
#include "relink/incremental/update/marked_tables.h"
#include "relink/incremental/update/moves.h"
#include "relink/incremental/update/new_outputs.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/owners.h"
#include "relink/incremental/update/placement.h"
#include "relink/incremental/update/replan.h"
#include "relink/incremental/update/reports.h"
#include "relink/incremental/update/stand_in.h"
#include "relink/incremental/update/symbol_table.h"
#include "relink/incremental/update/tables.h"
#include "relink/incremental/update/versions.h"

#include <stdio.h>
#include <unistd.h>

enum {
    MOST_ROUNDS = 30,
    MOST_STEPS_PER_PHASE = 6,
};

static void place_symbols_and_slots(struct round *round)
{
    struct link *link = &round->link;
    while (order_dynamic_relocations(&link->dynamic_relocations, &link->program))
        continue;
    assign_symbols(round);
    place_symbols(&link->layout);
    find_entry_point(&link->layout);
    place_slots(&link->slots, &link->layout);
    sort_unwind_index(&link->unwind);
    round->uses = find_uses(link);
}

static void repeat_assignments(struct round *round)
{
    parse_assignments(&round->link.inputs);
}

/* As in the full link, no object may come to share the records of another. */
static void keep_objects_apart(struct round *round)
{
    round->link.is_updatable = true;
}

/* This cannot wait for the other checks of an object. The resolver would open those libraries, and leave
 * their offers in the table of names that all rounds share. */
static void refuse_dependent_libraries(struct round *round)
{
    FOR_EACH(object, &round->link.inputs.objects) {
        const char *obstacle = obstacle_before_resolution(round->link.options, *object);
        if (obstacle)
            give_up("%s", obstacle);
    }
}

enum phase_in_update {
    PHASE_IS_UNDECLARED, /* Nobody has said, so there can be no update. */
    PHASE_IS_RUN,
    PHASE_IS_LEFT_OUT, /* Either its steps do the work, or the comment says why there is none. */
};

/* What an update does about each phase of the full link, and the steps of its own that follow. */
static const struct {
    enum phase_in_update treatment;
    struct {
        const char *name;
        void (*run)(struct round *round);
    } steps[MOST_STEPS_PER_PHASE];
} plan[PHASE_COUNT] = {
/* clang-format off */
#define STEP(function) { #function, function }
    [PHASE_OPEN] = { PHASE_IS_LEFT_OUT, { STEP(assemble_inputs), STEP(repeat_assignments) } },
    [PHASE_READ] = { PHASE_IS_RUN, { STEP(refuse_dependent_libraries), STEP(remember_names),
                                     STEP(compare_named_libraries), STEP(compare_versioned_names),
                                     STEP(find_owners), STEP(fill_stand_in) } },
    [PHASE_RESOLVE] = { PHASE_IS_RUN, { STEP(check_loaded_libraries), STEP(restore_strong_references),
                                        STEP(hand_over_undefined_names) } },
    [PHASE_COMPILE] = { .treatment = PHASE_IS_LEFT_OUT }, /* An object with IR gets a full link. */
    [PHASE_BIND] = { PHASE_IS_RUN, { STEP(check_versioned_names), STEP(check_commons),
                                     STEP(check_imports) } },
    [PHASE_CREATE] = { .treatment = PHASE_IS_RUN },
    [PHASE_QUALIFY] = { PHASE_IS_LEFT_OUT, { STEP(keep_objects_apart) } },
    [PHASE_ASSIGN] = { PHASE_IS_RUN, { STEP(find_affected_objects), STEP(adopt_outputs),
                                       STEP(keep_what_was_live) } },
    [PHASE_SCAN] = { .treatment = PHASE_IS_RUN },
    [PHASE_CHECK] = { .treatment = PHASE_IS_LEFT_OUT }, /* Its options get a full link. */
    [PHASE_MERGE] = { .treatment = PHASE_IS_RUN },
    [PHASE_FOLD] = { .treatment = PHASE_IS_LEFT_OUT }, /* --icf gets a full link. */
    [PHASE_UNWIND] = { PHASE_IS_RUN, { STEP(inherit_slots), STEP(inherit_table_entries) } },
    [PHASE_TABLES] = { PHASE_IS_RUN, { STEP(add_new_outputs) } },
    [PHASE_RESERVE] = { .treatment = PHASE_IS_LEFT_OUT }, /* The old output has the room, */
    [PHASE_ARRANGE] = { .treatment = PHASE_IS_LEFT_OUT }, /* the order */
    [PHASE_SLACK] = { .treatment = PHASE_IS_LEFT_OUT },   /* and the slack. */
    [PHASE_PLACE] = { PHASE_IS_LEFT_OUT, { STEP(place_relinked_sections), STEP(place_new_islands),
                                           STEP(place_synthetic_sections), STEP(place_symbols_and_slots),
                                           STEP(check_uses), STEP(check_slots_stay) } },
    [PHASE_FIT] = { .treatment = PHASE_IS_LEFT_OUT },      /* patch_headers does it. */
    [PHASE_REPORT] = { .treatment = PHASE_IS_LEFT_OUT },   /* See reports.c and map.c. */
    [PHASE_COMPRESS] = { .treatment = PHASE_IS_LEFT_OUT }, /* Compression gets a full link. */
    /* No step after follow_moved_symbols asks for another round, so those may change the records. */
    [PHASE_WRITE] = { PHASE_IS_LEFT_OUT, { STEP(follow_moved_symbols), STEP(patch_contents), STEP(patch_gdb_index),
                                           STEP(patch_symbol_table), STEP(patch_headers) } },
    [PHASE_RECORD] = { .treatment = PHASE_IS_LEFT_OUT }, /* record_round does it, after the last round. */
    /* clang-format on */
};

/* Whether the round goes on after a phase or step that began at `start`. */
static bool may_go_on(const struct round *round, const char *name, uint64_t start)
{
    trace_span(name, start);
    if (errors_reported())
        give_up("the changed objects do not link with the others as they are");
    return !round->update->needs_another_round;
}

static bool run_phase_and_steps(struct round *round, enum phase phase)
{
    uint64_t start = trace_clock();
    if (plan[phase].treatment == PHASE_IS_UNDECLARED)
        give_up("updates do not support the phase %s", phases[phase].name);
    if (plan[phase].treatment == PHASE_IS_RUN) {
        phases[phase].run(&round->link);
        if (!may_go_on(round, phases[phase].name, start))
            return false;
    }
    for (size_t i = 0; i < MOST_STEPS_PER_PHASE && plan[phase].steps[i].run; i++) {
        start = trace_clock();
        plan[phase].steps[i].run(round);
        if (!may_go_on(round, plan[phase].steps[i].name, start))
            return false;
    }
    return true;
}

/* False if the round has shown that more objects have to be relinked. */
static bool run_round(struct round *round)
{
    round->update->needs_another_round = false;
    forget_patches(&round->update->output);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        if (!run_phase_and_steps(round, phase))
            return false;
    }
    return true;
}

/* Returns the last round. */
static const struct round *run_rounds(struct update *update)
{
    for (unsigned count = 0; count < MOST_ROUNDS; count++) {
        struct round *round = NEW(struct round);
        round->update = update;
        if (run_round(round))
            return round;
    }
    give_up("the change keeps spreading to more objects");
}

static void record_name(const struct recording *recording, const struct name_info *info, uint32_t id)
{
    if (!recording->names[id] && is_unused_export(&recording->link->program, id))
        return;
    record_resolution(recording, id);
    struct name_record record = *name_at(recording->state, recording->names[id]);
    record.group_owner = info->group_owner;
    /* An undefined name belongs to its first user. That may be an unchanged object, which the round knows
     * only as the stand-in. */
    if (info->change && record.strength == STRENGTH_UNDEFINED)
        record.owner = info->owner;
    store_write(&recording->state->store, recording->names[id], &record, sizeof record);
}

static void record_round(const struct round *round)
{
    struct state *state = &round->update->state;
    struct recording recording = { state,
                                   &round->link,
                                   round->uses,
                                   round->numbers.items,
                                   round->capacities,
                                   NEW_ARRAY(handle, round->link.program.symbol_count) };
    for (size_t i = 0; i < state->table_symbols.count; i++)
        recording.names[round->table_symbol_ids.items[i]] = state->table_symbols.items[i].name;
    FOR_EACH(id, &round->involved)
        recording.names[*id] = round->names.items[*id].record;
    for (uint32_t number = 0; number < state->objects.count; number++) {
        if (round->update->is_relinked[number])
            copy_texts_from_output(state, &state->objects.items[number]);
    }
    record_objects(&recording);
    FOR_EACH(id, &round->involved)
        record_name(&recording, &round->names.items[*id], *id);
    record_tables(&recording);
    if (round->update->renews_versions)
        record_versioned_names(state, &round->link.program);
    record_loaded_libraries(round);
    forget_removed_objects(round->update);
    SAVE_VECTOR(&state->store, &state->root.sequence, &round->update->sequence);
    state->outputs.items = round->outputs;
}

static void open_update(struct update *update)
{
    open_old_state(&update->old_output, &update->options, &update->state);
    if (update->state.root.options_digest != digest_of_options(&update->options))
        give_up("the options or the linker have changed");
    load_records(&update->state);
    open_old_image(&update->old_output, &update->output);
    if (elf_read_header(&update->old, update->output.bytes, update->output.old_size)
        || elf_read_sections(&update->old) || update->old.section_count != update->state.outputs.count)
        give_up("the state does not fit the output");
    find_output_names(&update->state, &update->old);
}

static void run_update(const void *context)
{
    struct update *update = NEW(struct update);
    update->options = *(const struct options *)context;
    /* What an update links must be free to change again, so nothing else may come to share it. */
    update->options.leaves_sections_unmerged = true;
    update->options.error_script = NULL; /* After an error, the full link runs it. */
    uint64_t start = trace_clock();
    open_update(update);
    bool has_changes = find_changes(update);
    trace_span("find_changes", start);
    uint32_t changed_count = update->relinked_count;
    if (update->must_search)
        replan(update);
    const struct round *last_round = has_changes ? run_rounds(update) : NULL;
    start = trace_clock();
    if (last_round) {
        record_round(last_round);
        check_marked_tables(&update->state);
    }
    if (update->has_other_arguments || update->has_opened_inputs || update->has_searched
        || update->has_searched_early_part)
        renew_watched_files(update);
    write_dependency_file(update);
    struct printer *map = compose_map(update, last_round ? last_round->headers : update->old.sections);
    stop_if_inputs_changed();
    const char *patched = commit_update(&update->old_output, &update->output);
    trace_span("commit", start);
    /* It comes last, since a full link could not take back what has gone to standard output. */
    if (map)
        close_printer(map);
    release_messages();
    leave_summary("%s; objects changed: %u, linked again: %u of %zu; pages written: %zu", patched,
                  changed_count, update->relinked_count, update->state.order.count - 1,
                  update->output.changed.count);
    if (update->options.time_trace)
        trace_write(update->options.time_trace);
}

struct attempt update_old_output(const struct options *options)
{
    if (options->incremental.mode == INCREMENTAL_OFF)
        return (struct attempt){ false, "--incremental is off" };
    const char *obstacle = options->incremental.mode == INCREMENTAL_FULL ? "--incremental-full asks for it"
                                                                         : obstacle_in_options(options);
    struct attempt attempt =
        obstacle ? (struct attempt){ false, obstacle } : try_in_own_process(run_update, options);
    if (options->statistics)
        fprintf(stderr, "incremental: %s %s\n",
                attempt.succeeded ? "updated" : "full link:", attempt.account);
    return attempt;
}

void report_on_attempt(const struct options *options, struct attempt attempt, const char *obstacle_to_state,
                       int64_t duration)
{
    fprintf(stderr, "incremental: %s %s in %.1f ms: %s%s\n", attempt.succeeded ? "updated" : "full link of",
            output_path(&(struct inputs){ .options = options }), (double)duration / MILLISECOND,
            attempt.account,
            obstacle_to_state && !text_equals(obstacle_to_state, attempt.account)
                ? join_texts("; no state is kept: ", obstacle_to_state)
                : "");
}
