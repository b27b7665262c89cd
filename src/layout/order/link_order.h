/* A table of SHF_LINK_ORDER sections runs parallel to the sections that it describes, however those are
 * sorted. Within each rule, members that describe nothing come first. */
#pragma once

#include "layout/layout.h"

/* Gives SHF_LINK_ORDER sections the order of those that they describe. Call it once the outputs are in
 * order. */
void follow_link_order(struct layout *layout);
