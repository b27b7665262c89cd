/* A member whose archive comes before its user is linked last of all. It cannot stay there: objects such as
 * crtn.o end what others add to, and must come after it. */
#pragma once

#include "symbols/program.h"

/* Ranks the objects anew, by their positions. */
void move_late_members(struct program *program);
