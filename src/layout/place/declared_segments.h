/* PHDRS: the script lists the segments, and says which sections go into each. */
#pragma once

#include "layout/place/placer.h"

void plan_declared_segments(struct placer *placer);
