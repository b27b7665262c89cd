/* The order of the members of each rule. Where nothing says otherwise, it is that of the inputs. */
#pragma once

#include "layout/layout.h"

void sort_members(struct layout *layout);

/* ".init_array.N" has priority N, and ".ctors.N" has 65535 - N. */
int64_t init_priority(const struct input_section *section, const char *name);
