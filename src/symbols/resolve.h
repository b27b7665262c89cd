/* The resolve phase. */
#pragma once

#include "symbols/program.h"

/* Chooses the archive members and libraries to link, and one owner for each name and COMDAT group. With LTO
 * this runs twice, and `before_plugins` is then the first result; otherwise it is NULL. */
void resolve_symbols(struct program *program, struct inputs *inputs, const struct program *before_plugins);

/* Only the first part of that: the search that decides which members and libraries are linked. */
void choose_inputs(struct program *program, struct inputs *inputs);
