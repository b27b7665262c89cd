/* The inputs of a round. They take the place of those that the command line names. */
#pragma once

#include "relink/incremental/update/round.h"

/* Lists the stand-in, which is still empty, and then the relinked objects and the shared libraries in the
 * order that the full link had. */
void assemble_inputs(struct round *round);
