/* An output section's type, flags and alignment follow from its members and from what a script says. */
#pragma once

#include "layout/layout.h"

/* Call it after measure_runs. */
void describe_outputs(struct layout *layout);
