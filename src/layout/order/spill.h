/* --enable-non-contiguous-regions: an input section that does not fit its memory region goes to the next
 * output section that matches it. */
#pragma once

#include "layout/layout.h"

/* Places the sections on trial, and gives new rules to those that overflow the first output section that can
 * spill any. Returns false if there is none. Otherwise the members have to be listed again. */
bool spill_sections(struct layout *layout, struct program *program);
