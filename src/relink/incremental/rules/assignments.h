/* Which --defsym options an update can carry out. It has no location counter and makes only one pass. */
#pragma once

#include "script/script.h"

/* Whether each name is assigned once, from numbers, output sections and symbols that already have their
 * values. */
bool has_only_simple_assignments(const struct script *script);
