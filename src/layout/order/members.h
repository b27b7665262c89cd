#pragma once

#include "layout/layout.h"

/* Gives each output section its live input sections, rule by rule. */
void list_members(struct layout *layout);
