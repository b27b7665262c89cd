/* Tells whether the inputs of an earlier link have changed since. --deferred and --incremental both ask. */
#pragma once

#include "base/file_stamp.h"

/* A file that a link has read, or a path where it looked for one in vain. */
struct watched_path {
    const char *path;
    struct file_stamp stamp; /* Zeros if nothing could be read there. */
};

typedef VECTOR(struct watched_path) watch_list;

/* Whether a file that the link has read need not be watched. */
typedef bool path_filter(const char *path);

/* An input of this link that may give other bytes each time, such as a pipe; or NULL. */
const char *find_unwatchable_input(path_filter *is_exempt);

/* All that this link has depended on so far: first the files, and then the absent paths. */
watch_list watch_inputs(path_filter *is_exempt);

/* Starts watching a path that the link has not read as an input. */
struct watched_path watch_path(const char *path);

bool was_absent(const struct watched_path *watched);

/* Parallel to the list. The stamp of an unchanged file may be simplified, as file_matches_stamp describes. */
const bool *find_changed_paths(const watch_list *list);
