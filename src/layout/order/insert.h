/* INSERT: where a script's statements go in the default layout, or in that of a -T script. */
#pragma once

#include "layout/layout.h"

/* The names that INSERT mentions, while the plan still holds only the script's statements. */
struct string_map list_insertion_points(struct layout *layout);

/* Puts the steps from `first` on into the plan. `hosts` gets, by output number, the section whose segment
 * an inserted one joins. */
void insert_script_steps(struct layout *layout, struct step *first, const struct output_section **hosts);

/* Where a -T script replaces the default layout: moves the statements before each INSERT to their place. */
void insert_into_script(struct layout *layout);
