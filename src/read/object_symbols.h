/* Reads an object's global symbols, once its headers are read. Any error is left in its `damage`. */
#pragma once

#include "read/object.h"

void read_object_symbols(struct object *object, const struct names *names, const struct target *target,
                         struct indexed_names indexed);
