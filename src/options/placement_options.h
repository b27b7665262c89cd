/* The options that steer the placing of sections beside a script. All zeros are the defaults. */
#pragma once

#include "base/numbers.h"
#include "base/vector.h"

enum orphan_handling {
    ORPHANS_PLACED,
    ORPHANS_WARNED_OF,
    ORPHANS_REFUSED,
    ORPHANS_DISCARDED,
};

struct placement_options {
    const char *format; /* --oformat */
    bool raw_image;     /* It is "binary". A script can ask for that too: see the layout. */
    enum orphan_handling orphan_handling;
    bool unique_orphans;
    string_vector unique_sections;
    struct optional_number rodata_segment;
    struct optional_number large_data_segment;
    const char *symbol_order; /* Files */
    const char *section_order;
    bool allow_unknown_in_order;
    bool keep_text_prefixes;
    bool unlikely_text_segment;
    bool allow_overlaps;
    bool print_memory_usage;
};
