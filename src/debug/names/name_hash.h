/* The hash function of .debug_names: Bernstein's, over the name with its case folded. */
#pragma once

#include "base/numbers.h"

uint32_t hash_debug_name(const char *name);
