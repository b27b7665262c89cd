#include "relink/incremental/update/files.h"

#include "read/open.h"
#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/frame.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/watch.h"

#include <errno.h>
#include <unistd.h>

enum {
    FILES_WORTH_THREADS = 2000
};

static bool is_absent(const struct file_record *record)
{
    return was_absent(&(struct watched_path){ .stamp = record->stamp });
}

const char *path_of_file(struct update *update, uint32_t file)
{
    return text_at(&update->state, update->state.files.items[file].path);
}

/* Whether the directory is gone, and the search path no longer leads into it. */
static bool was_temporary(const char *directory, const string_vector *directories)
{
    FOR_EACH(other, directories) {
        if (starts_with(*other, directory))
            return false;
    }
    return directory[0] == '/' && access(directory, F_OK) != 0 && errno == ENOENT;
}

static bool move_absent_paths(struct update *update, const char *from, const char *to)
{
    struct state *state = &update->state;
    size_t length = strlen(from);
    FOR_EACH(record, &state->files) {
        const char *path = text_at(state, record->path);
        if (!path || strncmp(path, from, length) != 0 || path[length] != '/')
            continue;
        if (!is_absent(record))
            return false;
        path = join_texts(to, path + length);
        store_replace(&state->store, &record->path, path, strlen(path) + 1);
    }
    return true;
}

bool follow_temporary_directories(struct update *update)
{
    struct state *state = &update->state;
    const string_vector *directories = &update->options.library_directories;
    const char *old = text_at(state, state->root.library_directories);
    size_t left = state->root.library_directories.size;
    FOR_EACH(directory, directories) {
        if (!left)
            return false;
        if (!text_equals(old, *directory)
            && ((*directory)[0] != '/' || !was_temporary(old, directories)
                || !move_absent_paths(update, old, *directory)))
            return false;
        left -= strlen(old) + 1;
        old += strlen(old) + 1;
    }
    record_library_directories(state, &update->options);
    return left == 0;
}

void look_at_files(struct update *update, bool with_absent_paths)
{
    struct state *state = &update->state;
    watch_list watched = { 0 };
    id_vector numbers = { 0 };
    EXTEND(&update->files, state->files.count);
    for (uint32_t i = 0; i < state->files.count; i++) {
        const struct file_record *record = &state->files.items[i];
        if (!record->path.size) {
            PUSH(&update->vacant_files, i);
        } else if (with_absent_paths || !is_absent(record)) {
            PUSH(&watched, (struct watched_path){ path_of_file(update, i), record->stamp });
            PUSH(&numbers, i);
        }
    }
    start_threads(&update->options, watched.count > FILES_WORTH_THREADS);
    const bool *has_changed = find_changed_paths(&watched);
    for (size_t i = 0; i < watched.count; i++) {
        update->files.items[numbers.items[i]].has_changed = has_changed[i];
        state->files.items[numbers.items[i]].stamp = watched.items[i].stamp;
    }
}

/* A changed file gets its new stamp from the first mapping, and every later one has to agree with that. */
static void take_mapping(struct update *update, uint32_t file, const struct mapped_file *mapped)
{
    struct watched_file *watched = &update->files.items[file];
    struct file_record *record = &update->state.files.items[file];
    if (!mapped->is_regular && !text_equals(mapped->path, "/dev/null"))
        give_up("%s is not a regular file", mapped->path);
    watched->has_changed |= is_absent(record);
    if (watched->has_changed && !watched->mapped)
        *record = (struct file_record){ .path = record->path, .stamp = stamp_file(mapped) };
    else if (mapped->is_regular && !is_same_identity(&mapped->identity, &record->stamp.identity))
        give_up("%s is changing", mapped->path);
    watched->mapped = watched->mapped ? watched->mapped : mapped;
}

const struct mapped_file *recorded_file(struct update *update, uint32_t file)
{
    if (!update->files.items[file].mapped) {
        const struct mapped_file *mapped = map_file(path_of_file(update, file));
        if (!mapped)
            give_up("%s cannot be read", path_of_file(update, file));
        take_mapping(update, file, mapped);
    }
    return update->files.items[file].mapped;
}

static uint32_t add_absent_path(struct update *update, const char *path)
{
    struct state *state = &update->state;
    if (update->options.incremental.needs_same_inputs)
        give_up("%s is a new input", path);
    if (!update->vacant_files.count) {
        PUSH(&update->vacant_files, state->files.count);
        PUSH(&state->files, (struct file_record){ 0 });
        PUSH(&update->files, (struct watched_file){ 0 });
    }
    uint32_t file = update->vacant_files.items[--update->vacant_files.count];
    store_replace(&state->store, &state->files.items[file].path, path, strlen(path) + 1);
    return file;
}

static uint32_t number_of_path(struct update *update, const char *path)
{
    struct string_map *by_path = &update->files_by_path;
    for (uint32_t i = by_path->count ? 0 : update->state.files.count; i > 0; i--) {
        const char *known = path_of_file(update, i - 1);
        if (known)
            *string_map_slot(by_path, known, strlen(known)) = (void *)(uintptr_t)i;
    }
    void **slot = string_map_slot(by_path, path, strlen(path));
    if (!*slot)
        *slot = (void *)(uintptr_t)(add_absent_path(update, path) + 1);
    return (uintptr_t)*slot - 1;
}

uint32_t number_of_file(struct update *update, const struct mapped_file *file)
{
    uint32_t number = number_of_path(update, file->path);
    take_mapping(update, number, file);
    return number;
}

static void mark_file(bool *is_input, uint32_t file)
{
    if (file != NONE)
        is_input[file] = true;
}

const bool *mark_input_files(struct update *update)
{
    struct state *state = &update->state;
    bool *is_input = NEW_ARRAY(bool, state->files.count);
    FOR_EACH(object, &state->objects)
        mark_file(is_input, object->file);
    FOR_EACH(library, &state->libraries)
        mark_file(is_input, library->file);
    FOR_EACH(archive, &state->archives) {
        mark_file(is_input, archive->file);
        member_vector members = { 0 };
        if (archive->has_member_files)
            LOAD_VECTOR(&state->store, archive->members, &members);
        FOR_EACH(member, &members)
            mark_file(is_input, member->file);
    }
    return is_input;
}

void renew_watched_files(struct update *update)
{
    struct state *state = &update->state;
    file_vector files = files_read();
    FOR_EACH(file, &files) {
        if (!is_response_file((*file)->path))
            number_of_file(update, *file);
    }
    string_vector absent = paths_found_absent();
    FOR_EACH(path, &absent) {
        uint32_t file = number_of_path(update, *path);
        if (update->files.items[file].mapped)
            give_up("%s is changing", *path);
        state->files.items[file] = (struct file_record){ .path = state->files.items[file].path };
        update->files.items[file].is_found_absent = true;
    }
    const bool *is_input = mark_input_files(update);
    for (uint32_t i = 0; i < state->files.count; i++) {
        const struct watched_file *file = &update->files.items[i];
        struct file_record *record = &state->files.items[i];
        bool is_outdated = file->has_changed || file->may_be_unused || update->has_opened_inputs;
        if (!is_outdated || is_input[i] || file->mapped || file->is_found_absent)
            continue;
        /* The record becomes vacant, and keeps the room of its path for the next. */
        *record = (struct file_record){ .path = { .start = record->path.start,
                                                  .capacity = record->path.capacity } };
    }
}
