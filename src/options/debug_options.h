/* The options that read or rewrite debug information. All zeros are the defaults. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

struct debug_options {
    bool gdb_index;
    bool name_index;
    bool compacts;
    bool only_lines;
    bool only_for_gdb;
    bool detect_odr_violations;
    string_vector known_violations;
    string_vector known_violation_lists;
};
