/* An index is one section made of several areas, each with a generator of its own. */
#pragma once

#include "layout/generator.h"

/* Puts the areas end to end. The array is not copied. */
const struct generator *join_areas(const struct generator *const *areas, size_t count);
