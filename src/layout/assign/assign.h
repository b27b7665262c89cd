/* Gives each input section a rule: a script's if one takes it, or else its family's in the default layout.
 * What is left is an orphan, and goes to an output section of its own name. */
#pragma once

#include "layout/layout.h"

/* Gives every input section a rule. This comes before anything looks at relocations. */
void assign_sections(struct layout *layout, struct program *program);
