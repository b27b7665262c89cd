/* The checks that end placement. */
#pragma once

#include "layout/layout.h"

/* Refuses a layout that cannot work: sections that overlap, leave the address space or split a segment. */
void check_placement(const struct layout *layout);
