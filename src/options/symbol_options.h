/* The options for defining and resolving symbols. */
#pragma once

#include "options/options.h"

/* Once all options are read, decides whether undefined symbols are errors, warnings or neither. */
void settle_undefined_symbols(struct options *options);
