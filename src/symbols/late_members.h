/* A member whose archive comes before its user is linked last of all. It cannot stay there: objects such as
 * crtn.o end what others add to, and must come after it. */
#pragma once

#include "symbols/program.h"

/* Ranks the objects anew, by their positions. */
void move_late_members(struct program *program);

/* The link after plugins meets late members in their new places, ahead of definitions that beat theirs.
 * Whether the symbol's present definition is such a loser. */
bool yields_to_equal(const struct program *program, uint32_t id);
