#include "relink/incremental/record/frame.h"

#include "base/hash.h"

static void append_argument(char_vector *words, const struct input_argument *argument)
{
    PUSH(words, (char)argument->kind);
    memcpy(EXTEND(words, sizeof argument->state), &argument->state, sizeof argument->state);
    append_string(words, argument->text ? argument->text : "");
}

struct frame find_frame(const struct options *options)
{
    struct frame frame = { 0 };
    char_vector words = { 0 };
    FOR_EACH(given, &options->given) {
        if (given->update->support == UPDATE_SELECTS_INPUTS && given->argument
            && !starts_with(given->names, "L ")) {
            append_string(&words, given->names);
            append_string(&words, given->argument);
        }
    }
    FOR_EACH(path, &options->run_paths) /* They may come from the environment. */
        append_string(&words, *path);
    bool is_in_lib = false;
    bool is_in_run = false;
    FOR_EACH(argument, &options->arguments) {
        is_in_lib = argument->kind == ARGUMENT_LIB_START || (is_in_lib && argument->kind != ARGUMENT_LIB_END);
        bool is_object = argument->kind == ARGUMENT_FILE && !argument->state.binary && !is_in_lib
                         && ends_with(argument->text, ".o");
        if (!is_object) {
            append_argument(&words, argument);
        } else if (!is_in_run) {
            append_string(&words, "OBJECTS");
            PUSH(&frame.run_lengths, 0);
        }
        if (is_object) {
            PUSH(&frame.objects, argument->text);
            frame.run_lengths.items[frame.run_lengths.count - 1]++;
        }
        is_in_run = is_object;
    }
    frame.digest = hash_bytes(words.items, words.count) | 1;
    return frame;
}

/* Whether the sequence has just the frame's objects, in the same runs. */
static bool describes_sequence(const struct frame *frame, const struct inputs *inputs)
{
    size_t run_count = 0;
    FOR_EACH(input, &inputs->sequence)
        run_count += input->kind == INPUT_OBJECT
                     && (input == inputs->sequence.items || input[-1].kind != INPUT_OBJECT);
    if (run_count != frame->run_lengths.count || inputs->objects.count != frame->objects.count)
        return false;
    for (size_t i = 0; i < frame->objects.count; i++) {
        const struct object *object = inputs->objects.items[i];
        if (object->script_name || object->only_symbols || object->only_data
            || !text_equals(object->path, frame->objects.items[i]))
            return false;
    }
    return true;
}

void record_library_directories(struct state *state, const struct options *options)
{
    char_vector texts = { 0 };
    FOR_EACH(directory, &options->library_directories)
        append_string(&texts, *directory);
    SAVE_VECTOR(&state->store, &state->root.library_directories, &texts);
}

void record_frame(struct state *state, const struct inputs *inputs)
{
    struct frame frame = find_frame(inputs->options);
    bool is_usable = describes_sequence(&frame, inputs) && !inputs->script.search_directories.count;
    state->root.frame_digest = is_usable ? frame.digest : 0;
    record_library_directories(state, inputs->options);
}
