/* Does the steps of a link that need only one input, while other inputs are still pending. It reports no
 * errors, because the ordinary phases will find them again, in their usual order. */
#pragma once

#include "read/early_inputs.h"
#include "sections/early_strings.h"

struct head_start {
    struct early_inputs *inputs;
    struct early_strings *strings;
};

void work_ahead_on(struct head_start *head_start, const struct options *options, const char *path);
