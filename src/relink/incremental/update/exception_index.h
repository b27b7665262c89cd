/* Keeps .ARM.exidx in order. The entries of the relinked code are replaced, and the others stay. */
#pragma once

#include "relink/incremental/update/round.h"

/* Before the tables get their sizes: counts the old entries that stay. */
void inherit_exception_index(struct round *round);

/* Writes the table at this offset of the file. */
void patch_exception_index(struct round *round, uint64_t offset);
