/* Between knowing what is live and giving out addresses: members, then the order of the output sections. */
#pragma once

#include "layout/layout.h"

/* Lists each output section's members, puts the output sections in order and numbers them. */
void arrange_sections(struct layout *layout);
