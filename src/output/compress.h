/* For --compress-debug-sections and --compress-sections: replaces each section concerned by its compressed
 * form, if that is smaller. */
#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

void compress_debug_sections(const struct relocator *relocator, struct layout *layout,
                             struct headers *headers);
