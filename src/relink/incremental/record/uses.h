/* Finds which global names each object's relocations use, and which of its fields have to be patched if a
 * symbol of another object moves. */
#pragma once

#include "link.h"
#include "relink/incremental/record/references.h"

/* The arrays go by symbol index, less `first_global`. */
struct uses {
    atomic_bool *is_used;
    atomic_bool *has_references;
    run_list references;
};

/* By rank, once sections are placed. */
const struct uses *find_uses(const struct link *link);

/* A full link would have to fetch all relocations from memory again for that. It has the relocator show them
 * to an observer instead, while they are in the cache. */
struct use_search;
struct use_search *start_use_search(const struct link *link);
struct relocation_observer observer_of(struct use_search *search);
const struct uses *finish_use_search(struct use_search *search);

/* Before code is placed or rendered. A call that has become a short branch could not follow its target. */
static inline void keep_code_patchable(struct link *link)
{
    link->scanner.rules.may_relax = false;
    link->scanner.rules.may_shorten = false;
}

static inline const struct howto *howto_of_reference(const struct target *target,
                                                     const struct reference_record *reference)
{
    return (const struct howto *)((uintptr_t)target->howtos + reference->howto);
}
