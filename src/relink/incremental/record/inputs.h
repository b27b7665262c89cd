/* The input files, as they are recorded. */
#pragma once

#include "relink/incremental/store/state.h"

/* Fills in the files, the sequence, the archives, the libraries, and where each object comes from. */
void record_inputs(struct state *state, const struct program *program);

/* Sets the fields that say where the object's bytes are, apart from `file`. */
void store_source(struct state *state, struct object_record *record, const struct object *object);

uint64_t digest_of_contents(const struct object_source *source);

/* The sequence, with archives and libraries by their places in the lists of `inputs`. The objects' numbers
 * are left to the caller. */
input_vector list_sequence(const struct inputs *inputs);

/* Of all that decides whether the library is linked, which names it serves, and how code may use them. The
 * symbols must have been read. It is never zero. */
uint64_t digest_of_library(const struct library *library, const struct target *target);
