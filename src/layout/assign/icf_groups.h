/* Tells ICF which sections may replace each other, given where the layout puts them. */
#pragma once

#include "layout/layout.h"
#include "prune/icf.h"

/* Call it after assign_sections. */
struct destinations find_icf_groups(const struct layout *layout);
