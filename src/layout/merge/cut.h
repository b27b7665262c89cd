/* The first step of merging: every live merged section is cut, unless that was done ahead. */
#pragma once

#include "layout/layout.h"

/* Gives each live merged section its pieces, and the layout its pool. */
void cut_merged_sections(struct layout *layout);
