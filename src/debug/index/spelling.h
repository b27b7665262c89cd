/* gdb puts a C++ name into its own spelling before it looks in the index, so the index must use that. */
#pragma once

/* "pair<const long int, A>" becomes "pair<long const, A>". Returns `name` if there is nothing to change. */
const char *spell_as_gdb(const char *name);
