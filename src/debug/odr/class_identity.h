/* DWARF gives a class no mangled name, and its source-level name does not always tell it from others. */
#pragma once

#include "debug/dwarf/scopes.h"

/* Once the walk is over. False if the class may be local to its object, as vector<Local> is. Otherwise
 * classes of one `name` are the same class if they have the same `*identity`. */
bool identify_class(const struct walk *walk, const struct declaration *class, const char *name,
                    uint64_t *identity);
