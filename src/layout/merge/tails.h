/* -O2: a string that ends another is not stored, but points into it. Sorted by their reversed text, strings
 * come just before the ones that they end. */
#pragma once

#include "layout/merge/merge.h"

/* For -O2, by string id: the longer string that it is the end of, or zero. */
uint32_t *find_string_hosts(const struct layout *layout, const string_claim *claims);
