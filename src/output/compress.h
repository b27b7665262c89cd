#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

/* For --compress-debug-sections: turns each debug section into a generator of compressed shards. */
void compress_debug_sections(const struct relocator *relocator, struct layout *layout,
                             struct headers *headers);
