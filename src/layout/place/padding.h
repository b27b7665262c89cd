/* --randomize-section-padding moves code and data about, so that a benchmark can be run on many layouts. */
#pragma once

#include "layout/layout.h"

bool gets_random_padding(const struct layout *layout, const struct output_section *output);

/* The bytes to leave before a member of such an output section. */
uint64_t random_padding(const struct layout *layout, const struct output_section *output, uint32_t section);
