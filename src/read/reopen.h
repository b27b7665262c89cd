/* The inputs for the second link, after plugins have compiled what they claimed. */
#pragma once

#include "read/inputs.h"

struct placed_object {
    const struct object *object;
    uint32_t position; /* The index in the old sequence that had been reached when it was linked. */
};

struct added_input {
    const char *name;
    bool is_library;
    const struct mapped_file *file; /* Set if the file had to be opened before the plugin removed it. */
};

struct reopening {
    const struct inputs *old;
    VECTOR(struct placed_object) linked; /* The objects of the first link, by rank. */
    const struct added_input *added;
    size_t added_count;
    const string_vector *extra_directories;
    void (*announce)(struct object *added_object); /* Called once its headers are read. */
};

/* Returns the same archives and libraries in the same places, with every member that was linked now given as
 * an object. The compiled files go where the first claimed file was, so that the startup files still enclose
 * them. */
struct inputs *reopen_inputs(const struct reopening *reopening);
