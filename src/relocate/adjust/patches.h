/* Finds the instructions that processor errata affect, and gives each a patch. */
#pragma once

#include "layout/place/islands.h"

/* Those that have no patch yet, in order and without stubs. After the first pass, only errata that depend on
 * addresses are looked for. */
patch_vector find_missing_patches(const struct layout *layout, bool is_first_pass);

/* Gives the layout these patches, once they have stubs. */
void adopt_patches(struct layout *layout, const patch_vector *patches, struct program *program);

/* Both steps, with stubs in islands. True if there were any. */
bool add_patches(struct layout *layout, bool is_first_pass, struct program *program);
