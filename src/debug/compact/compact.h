/* --compact-debug-info: drops the debug information of code that is gone, and keeps one copy of each type. */
#pragma once

#include "layout/layout.h"

struct section_renderer {
    void (*render)(const void *context, uint32_t id, uint8_t *to);
    const void *context;
};

/* Call it once addresses are final. It gives the debug sections new contents and sizes. Returns NULL if it
 * has changed nothing. */
const struct compaction *compact_debug_information(struct layout *layout, struct section_renderer renderer);

static inline bool wants_compaction(const struct options *options)
{
    return options->debug.compacts && options->strip == STRIP_NOTHING && options->kind != OUTPUT_RELOCATABLE;
}
