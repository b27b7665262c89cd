/* The synthetic sections and boundary symbols that a target declares in its `sections`. */
#pragma once

#include "layout/layout.h"
#include "symbols/internal.h"

/* For SYNTHETIC_ATTRIBUTES, which stays empty if the target has no attributes. */
struct section_shape shape_of_attributes(const struct target *target);

/* Makes the others, still empty. They take the section ids straight after those of synthetic_sections.h. */
void create_target_sections(struct program *program);

void fill_target_sections(const struct layout *layout, const struct processor_needs *needs);
