/* The inputs of a round. They take the place of those that the command line names. */
#pragma once

#include "relink/incremental/update/round.h"

/* Lists the stand-in, which is still empty, then the relinked objects by their turns, and then the linked
 * libraries in the loader's order. */
void assemble_inputs(struct round *round);

/* Once the names are read: keeps their table and the libraries' ids, to save later rounds that work. */
void remember_names(struct round *round);

/* Adds all the named libraries to `inputs->libraries`, parallel to their records, but not to the sequence. */
void reopen_libraries(struct update *update, struct inputs *inputs);
