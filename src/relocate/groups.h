/* The section groups of a relocatable output. Each member has an output section to itself. */
#pragma once

#include "relocate/kept.h"

/* Before sections are arranged: how many groups the output will have. */
uint32_t count_surviving_groups(const struct layout *layout);

/* Appends the group sections, once the relocation sections that belong to them exist. */
void plan_groups(const struct kept_relocations *kept, struct layout *layout);
