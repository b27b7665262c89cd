/* The synthetic sections and boundary symbols that a target declares in its `sections`. */
#pragma once

#include "layout/layout.h"
#include "symbols/internal.h"

/* The shape of SYNTHETIC_ATTRIBUTES, which stays empty if the target has no attributes. */
struct section_shape shape_of_attributes(const struct target *target);

/* Likewise for SYNTHETIC_EXCEPTION_INDEX. */
struct section_shape shape_of_exception_index(const struct target *target);

/* Creates the target's other sections, still empty. Their ids come straight after those of
 * synthetic_sections.h. */
void create_target_sections(struct program *program);

void fill_target_sections(struct program *program, const struct processor_needs *needs);
