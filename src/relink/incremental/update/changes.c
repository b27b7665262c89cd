#include "relink/incremental/update/changes.h"

#include "relink/incremental/record/command.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/archives.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/matching.h"
#include "relink/incremental/update/objects.h"

/* Whether the library still takes the same place in the sequence. That needs the soname that it had. */
static bool is_the_same_library(struct update *update, const struct input_record *input)
{
    const struct library_record *record = &update->state.libraries.items[input->index];
    if (!has_file_changed(update, record->file))
        return true;
    const struct mapped_file *file = recorded_file(update, record->file);
    struct library library = { 0 };
    return !input->follows_dependencies && is_shared_library(file)
           && !read_library_headers(&library, file->bytes, file->size, all_targets[update->state.root.target])
           && library.soname && text_equals(library.soname, text_at(&update->state, record->soname));
}

/* Whether the same command still gives the same sequence. A script may have changed, or a file may have
 * appeared on the search path. */
static bool is_sequence_the_same(struct update *update)
{
    const bool *is_input = NULL;
    for (uint32_t i = 0; i < update->state.files.count; i++) {
        if (!has_file_changed(update, i))
            continue;
        is_input = is_input ? is_input : mark_input_files(update);
        if (!is_input[i])
            return false;
    }
    FOR_EACH(input, &update->sequence) {
        if (input->kind == INPUT_LIBRARY && !is_the_same_library(update, input))
            return false;
    }
    return true;
}

/* Looks at the files, and follows any new objects. False if all the inputs have to be opened again. */
static bool follow_arguments(struct update *update)
{
    struct frame frame = update->has_other_arguments ? find_frame(&update->options) : (struct frame){ 0 };
    bool has_same_frame =
        !update->has_other_arguments
        || (frame.digest == update->state.root.frame_digest && follow_temporary_directories(update));
    look_at_files(update, has_same_frame);
    return has_same_frame && is_sequence_the_same(update)
           && (!update->has_other_arguments || match_objects_of_frame(update, &frame));
}

static void follow_plain_object(struct update *update, uint32_t number)
{
    struct state *state = &update->state;
    const struct mapped_file *file = recorded_file(update, state->objects.items[number].file);
    follow_object(update, number, &(struct object){ .path = file->path, .source = whole_file(file) });
}

static void follow_archives(struct update *update)
{
    struct state *state = &update->state;
    size_t end = 0; /* Of the archives that offer other names. */
    for (size_t i = 0; i < state->archives.count; i++) {
        struct archive_record *record = &state->archives.items[i];
        if (is_archive_stale(update, record)
            && follow_archive(update, record, reopen_archive(update, record)))
            end = i + 1;
    }
    update->must_search_early_part = end > 0;
    update->must_search |= end && end > find_early_part(state, &update->sequence).archive_count;
}

bool find_changes(struct update *update)
{
    struct state *state = &update->state;
    update->relinked_capacity = state->objects.count;
    update->is_relinked = NEW_ARRAY(bool, state->objects.count);
    LOAD_VECTOR(&state->store, state->root.sequence, &update->sequence);
    uint64_t arguments_digest = digest_of_arguments(&update->options);
    update->has_other_arguments = state->root.arguments_digest != arguments_digest;
    state->root.arguments_digest = arguments_digest;
    if (update->has_other_arguments && update->options.incremental.needs_same_inputs)
        give_up("the names of the inputs have changed");
    if (!follow_arguments(update)) {
        match_inputs(update);
        /* A round also looks for indirect libraries, which the new search path might affect. */
        return true;
    }
    follow_archives(update);
    FOR_EACH(input, &update->sequence) {
        if (input->kind == INPUT_OBJECT && !update->has_other_arguments
            && has_file_changed(update, state->objects.items[input->index].file))
            follow_plain_object(update, input->index);
    }
    bool has_changed_library = false;
    FOR_EACH(library, &state->libraries)
        has_changed_library |= has_file_changed(update, library->file);
    return update->relinked_count || update->must_search || update->must_search_early_part
           || update->has_other_arguments || has_changed_library;
}
