/* A table of SHF_LINK_ORDER sections runs parallel to the sections that it describes, however those are
 * sorted. Within each rule, members that describe nothing come first. */
#pragma once

#include "layout/layout.h"

/* Once the outputs are in order: SHF_LINK_ORDER sections take the order of those that they describe. */
void follow_link_order(struct layout *layout);
