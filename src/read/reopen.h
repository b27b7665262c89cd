/* The inputs for the second link, after plugins have compiled what they claimed. */
#pragma once

#include "read/inputs.h"

struct placed_object {
    const struct object *object;
    uint32_t position; /* The place in the sequence that had been reached when it was linked. */
};

struct added_input {
    const char *name;
    bool is_library;
    const struct mapped_file *file; /* If it had to be opened before the plugin removed it. */
};

struct reopening {
    const struct inputs *old;
    VECTOR(struct placed_object) linked; /* In order. */
    const struct added_input *added;
    size_t added_count;
    const string_vector *extra_directories;
    void (*announce)(struct object *added_object); /* Called once its headers are read. */
};

/* The same archives and libraries in the same places, with every object that was linked now named outright.
 * The added files stand where the first claimed one stood, so that start files still enclose them. */
struct inputs *reopen_inputs(const struct reopening *reopening);
