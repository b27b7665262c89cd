/* Repeats the walk until the layout has settled. */
#pragma once

#include "layout/layout.h"

/* Gives addresses to sections. May be repeated after sizes change. */
void place_sections(struct layout *layout, struct program *program);

/* Walks once more to report errors, checks the result, and lays out the file. */
void conclude_placement(struct layout *layout);
