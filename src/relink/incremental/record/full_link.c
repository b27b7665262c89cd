#include "relink/incremental/record/full_link.h"

#include "relink/incremental/record/command.h"
#include "relink/incremental/record/inputs.h"
#include "relink/incremental/record/lists.h"
#include "relink/incremental/record/objects.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/record/slack.h"
#include "relink/incremental/record/symbols.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "relink/incremental/store/images.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

void qualify_for_updates(struct link *link)
{
    link->obstacle_to_updates = obstacle_in_program(&link->program);
    link->is_updatable = !link->obstacle_to_updates;
    if (link->is_updatable)
        add_placeholder_sections(&link->program);
}

void reserve_for_updates(struct link *link)
{
    reserve_room_for_copies(link);
    keep_code_patchable(link);
}

void leave_slack_for_updates(struct link *link)
{
    leave_slack(link);
}

void fit_segments_to_tables(struct link *link)
{
    FOR_EACH_WRITABLE(segment, &link->layout.segments) {
        enum synthetic_section table = table_of_segment(&segment->header);
        if (table != SYNTHETIC_SECTION_COUNT && synthetic_size(&link->layout, table))
            segment->header.file_size = segment->header.memory_size = synthetic_size(&link->layout, table);
    }
}

/* What is noted while the output is written, since it would cost much more to find afterwards. */
struct observations {
    const struct uses *uses;
    struct written_pages pages;
};

void write_for_updates(struct link *link)
{
    struct observations *observations = link->observations = NEW(struct observations);
    struct use_search *search = start_use_search(link);
    struct relocator relocator = link->relocator;
    relocator.observer = observer_of(search);
    struct write_observer observer = observe_pages(&observations->pages, link->layout.file_size);
    link->written = write_output(&relocator, &link->headers, &observer);
    observations->uses = finish_use_search(search);
}

static uint64_t end_of_places(const struct layout *layout, const struct output_section *output)
{
    for (uint32_t i = output->member_count; i-- > 0;) {
        const struct input_section *section = &layout->program->sections[output->members[i]];
        if (section->size)
            return output->size - (section->kind == SECTION_FRAMES && section->frames->terminated ? 4 : 0)
                   - slack_inside(output);
    }
    return output->size - slack_inside(output);
}

static void record_layout(struct state *state, const struct layout *layout)
{
    struct output_record *outputs = EXTEND(&state->outputs, layout->header_count);
    FOR_EACH(output, &layout->outputs) {
        if (!(*output)->omitted)
            outputs[(*output)->index] = (struct output_record){ .end = end_of_places(layout, *output),
                                                                .capacity = (*output)->size + (*output)->slack
                                                                            - slack_inside(*output) };
    }
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        const struct output_section *output = output_of(layout, synthetic_id(which));
        uint64_t size = synthetic_size(layout, which);
        if (output->omitted || (size == 0 && which != SYNTHETIC_PLT_FRAMES))
            continue;
        state->root.synthetic_places[which] = (struct place_record){
            .offset = size ? synthetic_address(layout, which) - output->address : 0,
            .capacity = treatment_of(which) == SYNTHETIC_IS_REMADE ? outputs[output->index].capacity : size,
            .output = output->index,
        };
    }
    record_lists(state, layout);
    state->root.tls = layout->tls;
    state->root.thread_pointer = layout->thread_pointer;
}

static struct run_record run_of(const struct symbol_table_plan *plan, struct part_range parts)
{
    return (struct run_record){
        .names = { .offset = plan->name_offsets[parts.first],
                   .capacity = plan->name_offsets[parts.end] - plan->name_offsets[parts.first],
                   .output = plan->output->link->index },
        .count =
            (plan->record_offsets[parts.end] - plan->record_offsets[parts.first]) / plan->output->entry_size,
    };
}

static void record_symbol_table(struct state *state, const struct link *link)
{
    const struct symbol_table_plan *plan = &link->symbol_table;

    if (!plan->output)
        return;
    for (uint32_t rank = 0; rank < state->objects.count; rank++) {
        for (enum run_side side = LOCAL_RUN; side <= GLOBAL_RUN; side++)
            state->objects.items[rank].runs[side] =
                run_of(plan, parts_of_object(plan, rank, side == GLOBAL_RUN));
    }
    state->root.last_run = run_of(plan, parts_after_objects(plan));
}

static void record_program(struct state *state, const struct link *link)
{
    const struct program *program = &link->program;
    id_vector numbers = { 0 };
    FOR_EACH(object, &program->objects)
        PUSH(&numbers, object->rank);
    struct recording recording = { state,         link, link->observations->uses,
                                   numbers.items, NULL, NEW_ARRAY(handle, program->symbol_count) };
    record_objects(&recording);
    record_versioned_names(state, program);
    record_outlines(state, program);
    record_search_outcome(state, program);
    record_tables(&recording);
}

void discard_old_state(const struct link *link)
{
    discard_state(link->options, output_path(link->program.inputs));
}

/* Returns NULL, or why no state can be kept. */
static const char *record_in_entry(const struct link *link, const struct entry *entry)
{
    struct state state = { .root = { .options_digest = digest_of_options(link->options) } };
    record_inputs(&state, &link->program);
    const char *obstacle = keep_first_image(&state, entry, output_path(link->program.inputs), link->written,
                                            &link->observations->pages);
    if (obstacle)
        return obstacle;
    if (!create_state(&state, entry))
        return format_text("cannot write the state in %s: %s", entry->path, strerror(errno));
    while (all_targets[state.root.target] != link->program.target)
        state.root.target++;
    record_layout(&state, &link->layout);
    record_symbol_table(&state, link);
    record_program(&state, link);
    save_state(&state, entry, false);
    return NULL;
}

static const char *record_link(const struct link *link)
{
    if (!link->written.inode)
        return "the output is not a regular file";
    struct entry entry;
    const char *obstacle = create_entry(&entry, link->options, output_path(link->program.inputs));
    if (obstacle)
        return obstacle;
    if ((obstacle = record_in_entry(link, &entry)))
        remove_entry(&entry);
    close_entry(&entry);
    trim_folder(link->options, output_path(link->program.inputs));
    return obstacle;
}

void record_for_updates(struct link *link)
{
    if (errors_reported())
        return;
    /* An update adds thunks only where near branches need them too; see update/islands.h. */
    if (!link->obstacle_to_updates && link->layout.stubs_by_route.count && !link->program.target->interwork)
        link->obstacle_to_updates = "the output has range-extension thunks";
    if (!link->obstacle_to_updates)
        link->obstacle_to_updates = record_link(link);
    if (link->obstacle_to_updates && link->options->statistics)
        fprintf(stderr, "incremental: no state is kept: %s\n", link->obstacle_to_updates);
}
