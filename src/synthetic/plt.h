/* The PLT and its slots. The target writes the code. */
#pragma once

#include "synthetic/slots.h"

/* A part of allocate_slots. Imported functions come first, then IFUNCs, and those with a canonical entry
 * last. */
void allocate_plt(struct slots *slots, uint32_t features, bool needs_got_base);
