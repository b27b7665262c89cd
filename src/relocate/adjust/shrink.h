/* Linker relaxation that shortens code: gives each candidate the shortest form that reaches. */
#pragma once

#include "relocate/adjust/candidates.h"
#include "relocate/adjust/loop.h"

/* What one pass leaves for the next. It starts zeroed. */
struct shrinker {
    shrunk_vector *sections; /* By task. */
    unsigned passes;
    bool only_grows; /* No code gets shorter than it is. */
};

/* One pass, after the sections have been placed. True if any offset has changed. It leaves local symbols
 * without addresses. */
bool shrink_code(struct shrinker *shrinker, const struct placement *placement);

/* For an update, which needs sizes before it has addresses: removes only surplus padding. False if that
 * depends on where a section goes. */
bool shrink_padding(const struct layout *layout, const struct relocation_rules *rules,
                    struct program *program);
