/* The step between garbage collection and addresses: it orders each output section's members, and then the
 * output sections. */
#pragma once

#include "layout/layout.h"

/* Lists each output section's members, puts the output sections in order and numbers them. */
void arrange_sections(struct layout *layout, struct program *program);
