/* One walk over the plan, following GNU ld's rules for the addresses (VMA) and load addresses (LMA) of output
 * sections. */
#pragma once

#include "layout/place/placer.h"

void walk_plan(struct placer *placer);

/* The walk is repeated if any value that is noted differs from that of the walk before. */
void note_result(struct placer *placer, uint64_t value);
