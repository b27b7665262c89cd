/* Finds which global names each object's relocations use, and which of its fields have to be patched if a
 * symbol of another object moves. */
#pragma once

#include "link.h"
#include "relink/incremental/store/records.h"

/* The arrays go by symbol index, less `first_global`. */
struct uses {
    bool *is_used;
    uint32_t *first_references; /* With one more, for the end. */
    VECTOR(struct reference_record) references;
};

/* By rank, once sections are placed. */
const struct uses *find_uses(const struct link *link);

/* Before code is rendered. A call that has become a short branch could not follow its target. */
static inline void keep_code_patchable(struct link *link)
{
    link->scanner.rules.may_relax = false;
}

static inline const struct howto *howto_of_reference(const struct target *target,
                                                     const struct reference_record *reference)
{
    return (const struct howto *)((uintptr_t)target->howtos + reference->howto);
}
