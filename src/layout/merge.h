/* Merged sections, cut into pieces. The first section to hold a piece keeps it, and stays an ordinary
 * member of its output section; later copies take its address. */
#pragma once

#include "layout/layout.h"
#include "sections/pieces.h"

static inline bool is_live_merged(const struct layout *layout, uint32_t id)
{
    return layout->program->sections[id].kind == SECTION_MERGED && is_live(layout->liveness, id);
}

/* For -O2, by string id: the longer string that it is the end of, or zero. */
uint32_t *find_string_hosts(const struct layout *layout);

void place_strings(const struct layout *layout, uint32_t id);
void write_merged_section(const struct input_section *section, uint8_t *to);
