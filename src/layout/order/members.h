/* The members of an output section are its live input sections. */
#pragma once

#include "layout/layout.h"

/* Lists each output section's members, rule by rule. */
void list_members(struct layout *layout);
