/* Runs --compact-debug-info on the relocated debug sections, and lays the file out again. */
#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

void compact_debug_sections(const struct relocator *relocator, struct layout *layout,
                            struct headers *headers);
