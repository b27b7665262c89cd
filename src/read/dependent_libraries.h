/* The libraries that objects name in .deplibs, as clang writes it for `#pragma comment(lib, "name")`. */
#pragma once

#include "read/sequence.h"

struct dependent_libraries {
    struct sequencer sequencer;
    struct string_map names_seen;
};

/* Opens the object's libraries, appends them to the sequence of inputs, and reads their names. This comes
 * after the read phase, because only an object that is linked counts. `libraries` starts as all zeros. */
void add_dependent_libraries(struct dependent_libraries *libraries, struct inputs *inputs,
                             const struct object *object);
