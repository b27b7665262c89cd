#pragma once

#include "symbols/internal.h"

/* Whether the name is one of those below, or one that a script provides. It is slow. */
bool linker_may_provide(const struct program *program, uint32_t id);

/* Gives ids to the names that are defined even if nothing refers to them. */
void name_linker_symbols(struct program *program);

/* _end, __init_array_start, __start_NAME and their kin. */
void provide_standard_symbols(struct program *program);
