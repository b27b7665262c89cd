/* Decides whether two classes of one name are the same class. DWARF gives a class no mangled name, and its
 * source-level name is not always unique. */
#pragma once

#include "debug/dwarf/scopes.h"

/* Call this after the walk has ended. Returns false if the class may be local to its object, as vector<Local>
 * is. Otherwise, two classes of one `name` are the same class if they have the same `*identity`. */
bool identify_class(const struct walk *walk, const struct declaration *class, const char *name,
                    uint64_t *identity);
