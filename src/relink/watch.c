#include "relink/watch.h"

#include "base/arena.h"
#include "base/scheduler.h"
#include "base/text.h"

#include <unistd.h>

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
};

static void look_at_path(void *context, size_t index)
{
    const struct survey *survey = context;
    struct watched_path *watched = &survey->paths[index];
    survey->has_changed[index] = was_absent(watched) ? is_readable_file(watched->path)
                                                     : !file_matches_stamp(watched->path, &watched->stamp);
}

const bool *find_changed_paths(const watch_list *list)
{
    struct survey survey = { list->items, NEW_ARRAY(bool, list->count) };
    parallel_for(list->count, look_at_path, &survey);
    return survey.has_changed;
}
