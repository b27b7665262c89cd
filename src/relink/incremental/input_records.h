/* The input files, as they are recorded. */
#pragma once

#include "relink/incremental/state.h"

/* Fills in the files, archives, libraries, and where each object comes from. Returns what stands in the way,
 * or NULL. */
const char *record_inputs(struct state *state, const struct program *program);

/* What a change to an archive's member could make a difference to. */
uint64_t digest_of_member(const struct member *member, const struct member_contents *linked_contents);

/* Whether an object requires one of the library's symbols, by its rank. */
const bool *find_libraries_in_use(const struct program *program);
