/* Identical code folding. */
#pragma once

#include "prune/liveness.h"

enum {
    /* For a section whose place matters too much for it to fold. */
    NO_DESTINATION = 0
};

/* Sections fold only if this gives them the same number, which stands for a part of the output. */
struct destinations {
    uint32_t (*number_of)(const void *context, uint32_t section);
    const void *context;
};

/* After strings are merged. Folded sections stop being live, and their symbols move. */
void fold_identical_sections(struct liveness *liveness, const struct program *program,
                             struct destinations destinations);

enum significance {
    INSIGNIFICANT = 0,
    EXPORTED_CODE =
        1 << 0, /* It must stay apart from others like it, but insignificant ones may fold into it. */
    KEPT_APART = 1 << 1,
};

/* By section id. */
const atomic_uchar *find_significant_sections(const struct program *program, const struct liveness *liveness);
