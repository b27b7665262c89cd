/* All that makes a section what it is, apart from its bytes. */
#pragma once

#include "prune/fold.h"

struct signature {
    /* Equal for two sections if they differ at most in which sections their relocations point into. */
    VECTOR(uint64_t) words;
    id_vector targets; /* Those sections, in order. */
    struct scratch relocations;
};

/* Appends to the signature. `fdes` are the section's places among its object's unwind records. */
void describe_for_folding(struct signature *signature, const struct program *program, uint32_t id,
                          const id_vector *fdes);
