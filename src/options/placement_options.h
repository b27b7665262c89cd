/* The options that steer the placing of sections beside a script. All zeros are the defaults. */
#pragma once

#include <stdbool.h>

struct placement_options {
    bool raw_image; /* --oformat binary */
};
