#pragma once

#include "symbols/program.h"

/* Chooses the members and libraries to link, and one owner for each name and COMDAT group.
 * `before_plugins` is the outcome of the first link, if this is the second. */
void resolve_symbols(struct program *program, struct inputs *inputs, const struct program *before_plugins);

/* Only the first part of that: the search that decides which members and libraries are linked. */
void choose_inputs(struct program *program, struct inputs *inputs);
