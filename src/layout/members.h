#pragma once

#include "layout/layout.h"

/* Lists and sorts each output section's members, and derives its type, flags and alignment from them. */
void gather_members(struct layout *layout);
