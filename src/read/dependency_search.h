/* Finds the library that a DT_NEEDED entry names. It is not thread-safe. */
#pragma once

#include "read/library.h"
#include "read/search.h"

/* Set `path`, and leave the rest zero. */
struct dependency_search {
    const struct search_path *path;
    string_vector system_directories; /* This is filled the first time that a search gets that far. */
};

/* Returns the library with its headers read, or NULL if it is not found. It reports no error. */
struct library *find_dependency(struct dependency_search *search, const struct library *user,
                                const char *name);

void warn_of_missing_dependency(const struct library *user, const char *name);
