/* gdb converts each C++ name to a canonical spelling and looks for that in the index, so we must do the
 * same. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* "Box<const long int *>" becomes "Box<long const*>". Returns `name` itself if nothing changes. */
const char *spell_as_gdb(const char *name, struct scratch *scratch);

/* Whether some version of gdb fails to parse the name, and so keeps the compiler's spelling. */
bool may_defeat_gdb(const char *name);
