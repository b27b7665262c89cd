/* Tells whether the linker itself is a static program, which cannot load a plugin. */
#pragma once

#include <stdbool.h>

#define STATIC_BUILD_HINT \
    "this gild is a static program and cannot load plugins; use a dynamically linked one"

bool is_static_build(void);
