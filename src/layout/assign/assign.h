/* Gives each input section a rule: a script's if one matches, or else its family's in the default layout. A
 * section with neither is an orphan, and goes to an output section of its own name. */
#pragma once

#include "layout/layout.h"

/* Call it before the relocation scan. It changes the program too: it drops the sections in /DISCARD/, and
 * marks those under KEEP. */
void assign_sections(struct layout *layout, struct program *program);
