/* The options that steer the placing of sections beside a script. All zeros are the defaults. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum orphan_handling {
    ORPHANS_PLACED,
    ORPHANS_WARNED_OF,
    ORPHANS_REFUSED,
    ORPHANS_DISCARDED,
};

struct segment_address {
    bool given;
    uint64_t value;
};

struct placement_options {
    const char *format; /* --oformat */
    bool raw_image;     /* It is "binary". A script can ask for that too: see the layout. */
    enum orphan_handling orphan_handling;
    bool unique_orphans;
    string_vector unique_sections;
    struct segment_address rodata_segment;
    struct segment_address large_data_segment;
    bool allow_overlaps;
    bool print_memory_usage;
    bool warn_writable_code;
};
