/* The default order of output sections. It is GNU ld's, which some programs and tools have come to expect. */
#pragma once

#include "layout/layout.h"

/* Puts the statements into the default order, as INSERT says or else at its end. */
void plan_default_order(struct layout *layout);
