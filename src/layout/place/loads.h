/* Groups the sections into loadable segments, by their addresses and permissions. */
#pragma once

#include "layout/place/placer.h"

void plan_loads(struct placer *placer);
