/* Follows DW_AT_signature from a stub to the type unit that it stands for. */
#pragma once

#include "debug/dwarf/unit.h"

/* The name of the stub's type, or NULL if it has none or the file lacks its unit. */
const char *name_behind_signature(const struct unit *unit, const struct die *stub);
