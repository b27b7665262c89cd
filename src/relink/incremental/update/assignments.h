/* --defsym in an update. The names that it uses are table symbols, so every round knows their addresses. */
#pragma once

#include "relink/incremental/update/round.h"

void parse_assignments(struct inputs *inputs);

/* Call it once the sections and the linker's other symbols have their addresses. */
void assign_symbols(struct round *round);
