/* Tells which of many directories may hold a file, from one listing of each. Any thread may ask. */
#pragma once

#include "base/string_map.h"
#include "base/vector.h"

struct directory_index {
    string_vector directories;
    /* Maps a lower-case file name to an id_vector of places, which are indexes into `directories`. */
    struct string_map holders;
    id_vector unlisted; /* The places of the directories that cannot be listed, and so may hold anything. */
};

const struct directory_index *index_directories(string_vector directories);

/* Returns the index of the first directory from `start` on that may hold the file, or else the number of
 * directories. */
size_t next_possible_holder(const struct directory_index *index, const char *name, size_t start);
