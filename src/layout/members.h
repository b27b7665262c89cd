#pragma once

#include "layout/layout.h"

/* Gives each output section its live input sections, rule by rule. */
void list_members(struct layout *layout);

void sort_members(struct layout *layout);

/* Once the runs are measured. */
void describe_outputs(struct layout *layout);

/* Once the outputs are in order: SHF_LINK_ORDER sections take the order of those that they describe. */
void follow_link_order(struct layout *layout);
