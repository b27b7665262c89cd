/* Program headers. Their number moves the first section, so they are listed before addresses are known. */
#pragma once

#include "layout/layout.h"

/* Lists the segments and their sections, and marks the sections that start a loadable one. */
void plan_segments(struct layout *layout);

/* Once sections have addresses: gives them file offsets, and completes the program headers. */
void finish_segments(struct layout *layout);
