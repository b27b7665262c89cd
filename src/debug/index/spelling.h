/* gdb converts each C++ name to a canonical spelling and looks for that in the index, so we must do the
 * same. */
#pragma once

#include "base/arena.h"
#include "base/intern.h"

/* "Box<const long int *>" becomes "Box<long const*>". Returns `name` itself if nothing changes, and otherwise
 * a text in the scratch buffer. The name must be terminated. */
struct intern_key spell_as_gdb(struct intern_key name, struct scratch *scratch);

/* Whether some version of gdb fails to parse the name, and so keeps the compiler's spelling. */
bool may_defeat_gdb(const char *name);
