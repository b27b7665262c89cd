/* Symbols such as __start_NAME mark the bounds of the output section of that name. If a script puts the input
 * sections elsewhere, there is no such section, and the program would think that its table is empty. */
#pragma once

#include "layout/layout.h"

/* Makes such __start_ and __stop_ symbols undefined again. Call it once sections have rules. `described`
 * holds the names of the script's output sections. */
void withdraw_false_boundaries(const struct layout *layout, struct program *program,
                               const struct string_map *described);

/* Reports constructors that lie outside __init_array_start and the like. Call it once output sections are
 * arranged. */
void check_array_boundaries(const struct layout *layout);

/* -r leaves __start_NAME and __stop_NAME to the next link, so this protects the sections that they will
 * enclose from --gc-sections. */
void retain_enclosed_sections(struct program *program);
