/* Symbols that the linker defines, such as _end and __start_NAME. */
#pragma once

#include "symbols/internal.h"

/* Whether the linker or a script may define the name later. This is slow. */
bool linker_may_provide(const struct program *program, uint32_t id);

/* Gives ids to the names that are defined even if nothing refers to them. */
void name_linker_symbols(struct program *program);

/* Defines _end, __init_array_start, __start_NAME and the like. */
void provide_standard_symbols(struct program *program);
