/* Identical code folding. */
#pragma once

#include "prune/liveness.h"

/* Sections fold only if this gives them the same number, which is that of their output section. */
struct destinations {
    uint32_t (*number_of)(const void *context, uint32_t section);
    const void *context;
};

/* After strings are merged. Folded sections stop being live, and their symbols move. */
void fold_identical_sections(struct liveness *liveness, const struct program *program,
                             struct destinations destinations);

/* By section id: whether the program could tell if it shared an address with another. */
const atomic_bool *find_significant_sections(const struct program *program, const struct liveness *liveness);
