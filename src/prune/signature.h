/* What ICF compares besides a section's bytes: its flags, its relocations, and its FDEs with their CIEs. */
#pragma once

#include "prune/liveness.h"

struct signature {
    /* Equal for two sections if they differ at most in which sections their relocations point into. */
    VECTOR(uint64_t) words;
    id_vector targets; /* The sections that the relocations point into, in order. */
    struct scratch relocations;
};

/* Appends the section's description. `fdes` are the indexes of its FDEs among the object's unwind records. */
void describe_for_folding(struct signature *signature, const struct program *program, uint32_t id,
                          const id_vector *fdes);
