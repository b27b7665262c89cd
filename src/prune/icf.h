/* Identical code folding (ICF): of several sections with the same contents, only one is kept. */
#pragma once

#include "prune/liveness.h"

enum {
    /* The section's place matters, for example to a script, so it is never folded. */
    NO_DESTINATION = 0
};

/* Tells which part of the output a section goes to. Sections fold only if they get the same number. */
struct destinations {
    uint32_t (*number_of)(const void *context, uint32_t section);
    const void *context;
};

/* Runs after strings are merged. A folded section stops being live, and its symbols move to the kept one. */
void fold_identical_sections(struct liveness *liveness, struct program *program,
                             struct destinations destinations);
