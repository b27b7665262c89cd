/* The default order of output sections. It is GNU ld's, which some programs and tools have come to expect. */
#pragma once

#include "layout/layout.h"

/* Builds the plan for the default layout. A script's statements go where INSERT says, or else at the end. */
void plan_default_order(struct layout *layout);
