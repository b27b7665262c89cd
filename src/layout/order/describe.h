/* An output section's type, flags and alignment follow from its members and from what a script says. */
#pragma once

#include "layout/layout.h"

/* Once the runs are measured. */
void describe_outputs(struct layout *layout);
