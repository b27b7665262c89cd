/* Reads the names that --ready-list delivers, one a line, as they arrive. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

struct ready_list {
    const char *description; /* For messages. */
    int descriptor;
    char_vector line; /* The part of the next line that has arrived so far. */
    uint64_t lines_ended;
    bool has_ended; /* Every writer has closed it, or an error has been reported. */
};

/* "-" is standard input. Does not wait for a writer. Reports an error and returns false on failure. */
bool open_ready_list(struct ready_list *list, const char *path);

/* Adds the names that have arrived. With `may_wait`, it first sleeps until there is input or the list ends.
 * Returns false if neither has happened. */
bool read_ready_list(struct ready_list *list, bool may_wait, string_vector *names);
