/* The input files, as they are recorded. */
#pragma once

#include "relink/incremental/store/state.h"

/* Fills in the files, archives, libraries, and where each object comes from. */
void record_inputs(struct state *state, const struct program *program);

uint64_t digest_of_contents(const struct mapped_file *file);

/* A digest of the names that the index lists for the member, and if `with_contents` also of its name and
 * bytes. */
uint64_t digest_of_member(const struct member *member, bool with_contents);

/* Of the outcome of the search for libraries that only other libraries name. */
uint64_t digest_of_indirect_libraries(const struct program *program);
