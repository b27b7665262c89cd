#include "relink/incremental/update/inputs.h"

#include "read/open.h"
#include "read/sequence.h"
#include "relink/incremental/update/changes.h"

enum {
    /* If the relinked objects exceed both limits, a full link is quicker. */
    MOST_BYTES = 16 * MIB,
    LARGEST_SHARE_IN_PERCENT = 15,
};

static void check_amount(struct update *update)
{
    uint64_t total = 0;
    uint64_t relinked = 0;
    for (size_t i = 0; i < update->state.objects.count; i++) {
        total += update->state.objects.items[i].size;
        relinked += update->is_relinked[i] ? update->state.objects.items[i].size : 0;
    }
    if (relinked > MOST_BYTES && relinked > total / 100 * LARGEST_SHARE_IN_PERCENT)
        give_up("too much of the program is affected");
    /* Most of a small update's steps are serial, and idle threads slow down its page faults. */
    uint64_t to_read = relinked;
    FOR_EACH(library, &update->state.libraries)
        to_read += update->state.files.items[library->file].stamp.identity.size;
    start_threads(&update->options, to_read > MOST_BYTES);
    update->options.threads = false;
}

static void add_relinked_object(struct round *round, struct sequencer *sequencer, uint32_t number)
{
    struct state *state = &round->update->state;
    const struct object_record *record = &state->objects.items[number];
    const struct mapped_file *file = recorded_file(round->update, record->file);
    if (!range_fits(record->offset, record->size, file->size))
        give_up("%s is changing", file->path);
    struct object *object =
        add_object(sequencer, text_at(state, record->path),
                   (struct object_source){ file, file->bytes + record->offset, record->size });
    object->member_name = text_at(state, record->member_name);
    PUSH(&round->numbers, number);
}

void assemble_inputs(struct round *round)
{
    struct update *update = round->update;
    struct state *state = &update->state;
    struct inputs *inputs = &round->link.inputs;
    check_amount(update);
    round->link.options = inputs->options = &update->options;
    inputs->target = all_targets[state->root.target];
    struct sequencer sequencer = { .inputs = inputs,
                                   .path = { inputs->options, &inputs->script, inputs->target } };

    round->stand_in = NEW(struct object);
    PUSH(&inputs->sequence, (struct input){ .kind = INPUT_OBJECT, .object = round->stand_in });
    PUSH(&round->numbers, INTERNAL_OBJECT);
    PUSH(&round->numbers, NONE);
    uint32_t turn = INTERNAL_OBJECT + 1;
    for (size_t i = 0; i <= state->libraries.count; i++) {
        const struct library_record *library = i < state->libraries.count ? &state->libraries.items[i] : NULL;
        uint32_t last_position = library ? library->position : NONE;
        for (; turn < state->order.count && object_at_turn(state, turn)->position <= last_position; turn++) {
            if (update->is_relinked[number_at_turn(state, turn)])
                add_relinked_object(round, &sequencer, number_at_turn(state, turn));
        }
        if (library)
            add_library(&sequencer, recorded_file(update, library->file),
                        (struct input_state){ .as_needed = !library->is_linked },
                        text_at(state, library->soname));
    }
}
