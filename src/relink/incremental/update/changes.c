#include "relink/incremental/update/changes.h"

#include "read/open.h"
#include "relink/incremental/record/inputs.h"
#include "relink/watch.h"

enum {
    FILES_WORTH_THREADS = 2000
};

void relink_object(struct update *update, uint32_t number)
{
    if (!is_unchanged(update, number))
        return;
    const struct object_record *object = &update->state.objects.items[number];
    if (!object->is_compiled)
        give_up("%s is affected, and is no ordinary object", text_at(&update->state, object->path));
    update->is_relinked[number] = true;
    update->relinked_count++;
    update->needs_another_round = true;
}

static const char *path_of(struct update *update, uint32_t file)
{
    return text_at(&update->state, update->state.files.items[file].path);
}

static const struct mapped_file *map_again(struct update *update, uint32_t file)
{
    update->files[file] = map_file(path_of(update, file));
    if (!update->files[file] || !update->files[file]->is_regular)
        give_up("%s cannot be read", path_of(update, file));
    return update->files[file];
}

const struct mapped_file *recorded_file(struct update *update, uint32_t file)
{
    if (!update->files[file]
        && !is_same_identity(&map_again(update, file)->identity,
                             &update->state.files.items[file].stamp.identity))
        give_up("%s is changing", path_of(update, file));
    return update->files[file];
}

/* By record. Those that have changed get their new stamps. */
static const bool *find_changed_files(struct update *update)
{
    struct state *state = &update->state;
    watch_list inputs = { 0 };
    struct watched_path *watched = EXTEND(&inputs, state->files.count);
    for (uint32_t i = 0; i < state->files.count; i++)
        watched[i] = (struct watched_path){ path_of(update, i), state->files.items[i].stamp };
    start_threads(&update->options, inputs.count > FILES_WORTH_THREADS);
    const bool *has_changed = find_changed_paths(&inputs);
    for (uint32_t i = 0; i < state->files.count; i++) {
        struct file_record *file = &state->files.items[i];
        if (has_changed[i] && was_absent(&watched[i]))
            give_up("%s has appeared", path_of(update, i));
        file->stamp = has_changed[i] ? stamp_file(map_again(update, i)) : watched[i].stamp;
        if (!is_same_inode(&file->stamp.identity, &state->files.items[file->first_path].stamp.identity))
            give_up("%s and %s are no longer one file", path_of(update, file->first_path),
                    path_of(update, i));
    }
    return has_changed;
}

/* As the ordinary link would list them. */
static bool list_members_again(struct archive *archive, const struct mapped_file *file,
                               const struct options *options)
{
    if (!is_archive(file) || open_archive(archive, file))
        return false;
    if (archive->linked_whole)
        return !list_all_members(archive);
    struct names names;
    names_create(&names, options, archive->index_count);
    return uses_index(archive) && !read_index(archive, NEW_ARRAY(struct offer, archive->index_count), &names);
}

/* A thin archive's member lies in a file of its own, or in another archive. */
static bool is_in_recorded_file(const struct update *update, const struct object_record *object,
                                const struct member_contents *contents)
{
    return is_same_inode(&contents->source.container->identity,
                         &update->state.files.items[object->file].stamp.identity);
}

static void compare_member(struct update *update, const struct member *member, struct member_record *record,
                           bool may_replace_commons)
{
    const struct archive *archive = member->archive;
    if (!record->object) {
        if (digest_of_member(member, may_replace_commons) != record->digest)
            give_up("a member of %s that is not linked defines other things", archive->file->path);
        return;
    }
    struct object_record *object = &update->state.objects.items[record->object];
    struct member_contents contents;
    if (find_member_contents(archive, member->offset, &contents) || archive->thin != object->is_whole_file
        || !is_in_recorded_file(update, object, &contents)
        || !text_equals(contents.name, text_at(&update->state, object->member_name)))
        give_up("%s has other members", archive->file->path);
    uint64_t digest = digest_of_member(member, true);
    if (digest != record->digest)
        relink_object(update, record->object);
    record->digest = digest;
    object->offset = contents.source.bytes - contents.source.container->bytes;
    object->size = contents.source.size;
}

static void compare_members(struct update *update, struct archive_record *record)
{
    VECTOR(struct member_record) members;
    LOAD_VECTOR(&update->state.store, record->members, &members);
    struct archive archive = { .linked_whole = record->is_linked_whole };
    if (!list_members_again(&archive, update->files[record->file], &update->options)
        || archive.members.count != members.count)
        give_up("%s has other members", path_of(update, record->file));
    for (size_t i = 0; i < members.count; i++)
        compare_member(update, archive.members.items[i], &members.items[i], record->may_replace_commons);
    SAVE_VECTOR(&update->state.store, &record->members, &members);
}

void find_changes(struct update *update, const id_vector *known)
{
    struct state *state = &update->state;
    update->files = NEW_ARRAY(const struct mapped_file *, state->files.count);
    update->is_relinked = NEW_ARRAY(bool, state->objects.count);
    FOR_EACH(number, known)
        relink_object(update, *number);
    const bool *has_changed = find_changed_files(update);
    bool *is_explained = NEW_ARRAY(bool, state->files.count);
    FOR_EACH(archive, &state->archives) {
        if (has_changed[archive->file])
            compare_members(update, archive);
        is_explained[archive->file] = true;
    }
    FOR_EACH(object, &state->objects) {
        if (object->file == NONE || !object->is_whole_file || !has_changed[object->file])
            continue;
        relink_object(update, object - state->objects.items);
        object->size = update->files[object->file]->size;
        object->content_digest = digest_of_contents(update->files[object->file]);
        is_explained[object->file] = true;
    }
    for (uint32_t i = 0; i < state->files.count; i++) {
        if (has_changed[i] && !is_explained[state->files.items[i].first_path])
            give_up("%s has changed", path_of(update, i));
    }
}
