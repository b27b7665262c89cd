#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

/* For --compress-debug-sections: replaces each debug section by its compressed form, if that is smaller. */
void compress_debug_sections(const struct relocator *relocator, struct layout *layout,
                             struct headers *headers);
