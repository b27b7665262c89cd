/* Carries the unchanged objects' dynamic relocations over from the old output. */
#pragma once

#include "relink/incremental/update/round.h"

/* Hands them to the ordinary phases. */
void inherit_relocations(struct round *round);

/* The keys are the addresses of relative relocations, and the values their new addends. */
void change_addends(struct round *round, struct keyed *addends, size_t count);

/* Writes .rela.dyn, which is at this offset of the file. */
void patch_relocation_table(struct round *round, uint64_t offset);
