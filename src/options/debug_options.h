/* The options that read or rewrite debug information. All zeros are the defaults. */
#pragma once

#include <stdbool.h>

struct debug_options {
    bool gdb_index;
};
