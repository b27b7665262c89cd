/* Tells which of many directories may hold a file, from one listing of each. Any thread may ask. */
#pragma once

#include "base/string_map.h"
#include "base/vector.h"

struct directory_index {
    string_vector directories;
    struct string_map holders; /* From a file's name, in lower case, to an id_vector of places. */
    id_vector unlisted;        /* The places of those that cannot be listed, and so may hold anything. */
};

const struct directory_index *index_directories(string_vector directories);

/* The first place, from `start` on, that is worth trying; or the number of directories. */
size_t next_possible_holder(const struct directory_index *index, const char *name, size_t start);
