/* For the replay of a link: the copies that are read in place of its inputs. Once there is one, every path
 * without a copy counts as absent, so that the link sees nothing of the machine that it runs on. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

/* No other thread may be running. */
void substitute_input(const char *path, const char *copy);

bool inputs_are_substituted(void);

/* In the order in which they were added. */
const string_vector *substituted_paths(void);

/* The file to open for an input, which is usually the path itself. NULL if it counts as absent. */
const char *file_for_input(const char *path);
