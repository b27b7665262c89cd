/* The symbols that the linker defines at the edges of sections and of the image. */
#pragma once

#include "layout/place/placer.h"

/* Call it after each walk. */
void place_anchors(struct placer *placer);
