/* A zone is one part of the default layout, such as code, RELRO or .bss. A section's rank is its place within
 * its zone. */
#pragma once

#include "layout/layout.h"

enum zone zone_of(const struct program *program, const struct output_section *output);

static inline bool zone_precedes(enum zone left, enum zone right)
{
    return left < right;
}

/* The zone that the name alone suggests, or ZONE_NONE. */
static inline enum zone usual_zone(const struct known_section *row)
{
    return row->read_only.zone ? row->read_only.zone : row->writable.zone;
}

/* RANK_OF_ORPHANS if the section's name has no place in the zone. */
static inline unsigned rank_in_zone(enum zone zone, const struct output_section *output)
{
    const struct known_section *row = output->known;
    if (row->read_only.zone == zone)
        return row->read_only.rank;
    return row->writable.zone == zone ? row->writable.rank : RANK_OF_ORPHANS;
}
