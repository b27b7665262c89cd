/* INSERT: where a script's statements go in the default layout, or in that of a -T script. */
#pragma once

#include "layout/layout.h"

/* Returns the section names that INSERT mentions. Call it while the plan holds only the script's
 * statements. */
struct string_map list_insertion_points(struct layout *layout);

/* Puts the steps from `first` on into the plan. For each inserted section, `joined` gets, by output number,
 * the section whose segment it joins. */
void insert_script_steps(struct layout *layout, struct step *first, const struct output_section **joined);

/* Moves the statements before each INSERT to their place, when a -T script replaces the default layout. */
void insert_into_script(struct layout *layout);
