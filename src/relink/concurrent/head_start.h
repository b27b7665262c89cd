/* The steps of a link that need only one file. None reports a fault: the ordinary phases will meet it, in
 * their usual order. */
#pragma once

#include "read/early_inputs.h"
#include "sections/early_strings.h"

struct head_start {
    struct early_inputs *inputs;
    struct early_strings *strings;
};

void work_ahead_on(struct head_start *head_start, const struct options *options, const char *path);
