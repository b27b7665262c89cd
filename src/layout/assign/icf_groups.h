/* Which sections may replace each other, as far as their places go. */
#pragma once

#include "layout/layout.h"
#include "prune/icf.h"

/* After sections are assigned. */
struct destinations find_icf_groups(const struct layout *layout);
