/* The steps of an update, in order, between the ordinary phases. */
#include "relink/incremental/update.h"

#include "base/output_file.h"
#include "base/trace.h"
#include "relink/incremental/eligibility.h"
#include "relink/incremental/record.h"

#include <stdio.h>
#include <unistd.h>

enum {
    MOST_ROUNDS = 30
};

static void place_symbols_and_slots(struct round *round)
{
    struct link *link = &round->link;
    while (order_dynamic_relocations(&link->dynamic_relocations))
        continue;
    place_symbols(&link->layout);
    place_slots(&link->slots);
    sort_unwind_index(&link->unwind);
    round->uses = find_uses(link);
}

/* clang-format off */
#define ORDINARY(phase) { phase, NULL }
#define STEP(function) { #function, function }
/* clang-format on */

static const struct {
    const char *name;
    void (*run)(struct round *round); /* NULL for an ordinary phase. */
} steps[] = {
    STEP(assemble_inputs),
    ORDINARY("read"),
    STEP(find_owners),
    STEP(fill_stand_in),
    ORDINARY("resolve"),
    STEP(check_libraries),
    STEP(add_outside_requirements),
    STEP(hand_over_undefined_names),
    ORDINARY("bind"),
    ORDINARY("assign"),
    STEP(check_meanings),
    STEP(adopt_outputs),
    STEP(keep_what_was_live),
    ORDINARY("scan"),
    ORDINARY("merge"),
    ORDINARY("unwind"),
    STEP(inherit_claims),
    STEP(inherit_table_entries),
    ORDINARY("tables"),
    STEP(place_relinked_sections),
    STEP(place_own_sections),
    STEP(place_symbols_and_slots),
    STEP(check_uses),
    STEP(check_claims),
    STEP(follow_moved_symbols),
    /* No step from here on relinks another object, so they may change the records. */
    STEP(patch_contents),
    STEP(patch_symbol_table),
    STEP(patch_headers),
};

/* False if it has shown that more has to be linked. */
static bool run_round(struct round *round)
{
    round->update->needs_another_round = false;
    forget_patches(&round->update->output);
    for (size_t i = 0; i < ARRAY_LENGTH(steps); i++) {
        uint64_t start = trace_clock();
        if (steps[i].run)
            steps[i].run(round);
        else
            run_phase(&round->link, steps[i].name);
        trace_span(steps[i].name, start);
        if (errors_reported())
            give_up("the changed objects do not link with the others as they are");
        if (round->update->needs_another_round)
            return false;
    }
    return true;
}

static void record_note(const struct recording *recording, const struct name_note *note, uint32_t id)
{
    record_meaning(recording, id);
    struct name_record record = *name_at(recording->state, recording->names[id]);
    record.group_owner = note->group_owner;
    record.is_asked_for |= (record.flags & SYMBOL_REQUIRED_BY_LIBRARY) != 0;
    /* Its first user may be an unchanged object, which the link knows only as the stand-in. */
    if (note->change && record.strength == STRENGTH_UNDEFINED)
        record.owner = note->owner;
    if (note->change)
        add_offer(&record, note->change->new_offer);
    store_write(&recording->state->store, recording->names[id], &record, sizeof record);
}

static void record_round(const struct round *round)
{
    struct state *state = &round->update->state;
    id_vector positions = { 0 };
    FOR_EACH(library, &state->libraries) {
        if (library->is_linked)
            PUSH(&positions, library->position);
        library->is_new = false;
    }
    struct recording recording = { state,
                                   &round->link,
                                   round->uses,
                                   round->numbers.items,
                                   positions.items,
                                   round->capacities,
                                   NEW_ARRAY(handle, round->link.program.symbol_count) };
    for (size_t i = 0; i < state->exposed.count; i++)
        recording.names[round->exposed_ids.items[i]] = state->exposed.items[i].name;
    FOR_EACH(id, &round->in_play)
        recording.names[*id] = round->notes.items[*id].record;
    record_objects(&recording);
    FOR_EACH(id, &round->in_play)
        record_note(&recording, &round->notes.items[*id], *id);
    record_tables(&recording);
    state->outputs.items = round->outputs;
}

static const char *output_of_options(const struct options *options)
{
    return output_path(&(struct inputs){ .options = options });
}

static void open_update(struct update *update, const char *base)
{
    load_state(&update->state, base);
    if (update->state.root.command_digest != digest_of_command(&update->options))
        give_up("the options, the names of the inputs or the linker have changed");
    load_records(&update->state);
    open_for_patching(&update->output, base, &update->state.root.output);
    if (elf_read_header(&update->old, update->output.bytes, update->output.identity.size)
        || elf_read_sections(&update->old) || update->old.section_count != update->state.outputs.count)
        give_up("the state does not fit the output");
}

/* An update reads no other files, but Ninja deletes the list each time that it has read it. */
static void repeat_dependencies(struct update *update)
{
    const char *path = update->options.reports.dependency_file;
    struct span text = update->state.root.dependencies;
    if (path)
        write_whole_file(path, span_contents(&update->state.store, text), text.size);
}

static void run_update(const void *context)
{
    struct update *update = NEW(struct update);
    update->options = *(const struct options *)context;
    update->options.incremental.is_update = true;
    const char *output = output_of_options(&update->options);
    const char *base = update->options.incremental.base ? update->options.incremental.base : output;
    uint64_t start = trace_clock();
    open_update(update, base);
    find_changes(update);
    trace_span("find_changes", start);
    uint32_t changed_count = update->relinked_count;
    for (unsigned rounds = 0; changed_count; rounds++) {
        struct round *round = NEW(struct round);
        round->update = update;
        if (rounds == MOST_ROUNDS)
            give_up("the change keeps spreading to more objects");
        if (!run_round(round))
            continue;
        start = trace_clock();
        record_round(round);
        break;
    }
    stop_if_inputs_changed();
    repeat_dependencies(update);
    struct file_key written = commit_patches(&update->output, output);
    save_state(&update->state, output, written, is_same_place(base, output));
    unlock_store(&update->state.store);
    trace_span("commit", start);
    release_messages();
    if (update->options.statistics)
        fprintf(stderr,
                "incremental: updated %s; objects changed: %u, linked again: %u of %zu; pages written: %zu\n",
                written.inode == update->output.identity.key.inode ? "in place" : "a copy", changed_count,
                update->relinked_count, update->state.objects.count - 1, update->output.changed.count);
    if (update->options.time_trace)
        trace_write(update->options.time_trace);
}

bool update_old_output(const struct options *options)
{
    if (options->incremental.mode == INCREMENTAL_OFF)
        return false;
    const char *reason = options->incremental.mode == INCREMENTAL_FULL ? "--incremental-full asks for it"
                                                                       : obstacle_in_options(options);
    if (!reason && !(reason = try_in_own_process(run_update, options)))
        return true;
    unlink(name_while_patched(output_of_options(options)));
    if (options->statistics)
        fprintf(stderr, "incremental: full link: %s\n", reason);
    return false;
}
