/* Recognizes the files that a compiler driver removes after the link. */
#pragma once

#include <stdbool.h>

/* A compiler driver passes long command lines, and objects that it has just compiled, in files that it
 * removes afterwards. Whether the path has the place and name that gcc, clang or rustc gives those. */
bool is_drivers_temporary(const char *path);
