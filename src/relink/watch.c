#include "relink/watch.h"

#include "base/arena.h"
#include "base/scheduler.h"
#include "base/text.h"
#include "read/directory_index.h"

#include <unistd.h>

enum {
    /* Listing a directory pays if it answers for so many absent paths, and is not much larger than they. */
    PATHS_WORTH_A_LISTING = 32,
    DIRECTORY_BYTES_PER_PATH = 128,
};

static const struct file_stamp absent;

const char *find_unwatchable_input(path_filter *is_exempt)
{
    file_vector files = files_read();
    FOR_EACH(file, &files) {
        if (!(*file)->is_regular && !text_equals((*file)->path, "/dev/null") && !is_exempt((*file)->path))
            return (*file)->path;
    }
    return NULL;
}

watch_list watch_inputs(path_filter *is_exempt)
{
    watch_list list = { 0 };
    file_vector files = files_read();
    FOR_EACH(file, &files) {
        if (!is_exempt((*file)->path))
            PUSH(&list, (struct watched_path){ (*file)->path, stamp_file(*file) });
    }
    string_vector paths = paths_found_absent();
    FOR_EACH(path, &paths)
        PUSH(&list, (struct watched_path){ *path, absent });
    return list;
}

struct watched_path watch_path(const char *path)
{
    struct stat status;
    bool is_regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    const struct mapped_file *file = is_regular ? map_unlisted_file(path) : NULL;
    return (struct watched_path){ path, file ? stamp_file(file) : absent };
}

bool was_absent(const struct watched_path *watched)
{
    return memcmp(&watched->stamp, &absent, sizeof absent) == 0;
}

static bool is_readable_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && access(path, R_OK) == 0;
}

struct survey {
    struct watched_path *paths;
    bool *has_changed;
    struct searched_directory **directories; /* By path; NULL unless it was absent. */
};

struct searched_directory {
    size_t absent_count;
    const struct directory_index *listing; /* NULL if each path is looked up. */
};

static void list_if_worthwhile(struct searched_directory *directory, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0
        && (uint64_t)status.st_size > directory->absent_count * DIRECTORY_BYTES_PER_PATH)
        return;
    string_vector paths = { 0 };
    PUSH(&paths, path);
    directory->listing = index_directories(paths);
}

/* Each -l option leaves two absent paths in each directory before the one that has the library. */
static struct searched_directory **list_searched_directories(const watch_list *list)
{
    struct searched_directory **directories = NEW_ARRAY(struct searched_directory *, list->count);
    struct string_map by_path = { 0 };
    id_vector busy = { 0 }; /* One path in each directory that has many. */
    for (size_t i = 0; i < list->count; i++) {
        const char *path = list->items[i].path;
        if (!was_absent(&list->items[i]))
            continue;
        void **slot = string_map_slot(&by_path, path, file_name_of(path) - path);
        directories[i] = *slot = *slot ? *slot : NEW(struct searched_directory);
        if (++directories[i]->absent_count == PATHS_WORTH_A_LISTING)
            PUSH(&busy, i);
    }
    FOR_EACH(i, &busy)
        list_if_worthwhile(directories[*i], directory_of(list->items[*i].path));
    return directories;
}

static bool has_appeared(const char *path, const struct searched_directory *directory)
{
    return (!directory->listing || next_possible_holder(directory->listing, file_name_of(path), 0) == 0)
           && is_readable_file(path);
}

static void look_at_path(void *context, size_t index)
{
    const struct survey *survey = context;
    struct watched_path *watched = &survey->paths[index];
    survey->has_changed[index] = was_absent(watched) ? has_appeared(watched->path, survey->directories[index])
                                                     : !file_matches_stamp(watched->path, &watched->stamp);
}

const bool *find_changed_paths(const watch_list *list)
{
    struct survey survey = { list->items, NEW_ARRAY(bool, list->count), list_searched_directories(list) };
    parallel_for(list->count, look_at_path, &survey);
    return survey.has_changed;
}
