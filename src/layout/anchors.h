#pragma once

#include "layout/layout.h"

/* Gives values to the symbols that the linker and scripts define, in the internal object's records. */
void place_anchors(struct layout *layout);
