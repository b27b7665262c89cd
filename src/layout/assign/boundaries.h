/* Symbols such as __start_NAME bound the output section of that name. A script may leave none to bound, and
 * a program would then take its table for empty. */
#pragma once

#include "layout/layout.h"

/* Once sections have rules: such a __start_ or __stop_ is undefined after all. `described` holds the names of
 * the script's output sections. */
void withdraw_false_boundaries(const struct layout *layout, struct program *program,
                               const struct string_map *described);

/* Once they have outputs. Reports constructors that lie outside __init_array_start and its kin. */
void check_array_boundaries(const struct layout *layout);

/* For -r, which leaves __start_NAME and __stop_NAME to the next link: keeps what they will enclose. */
void retain_enclosed_sections(struct program *program);
