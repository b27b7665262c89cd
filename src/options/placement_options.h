/* The options that affect where sections are placed, besides a script. All zeros are the defaults. */
#pragma once

#include "base/numbers.h"
#include "base/vector.h"

enum orphan_handling {
    ORPHANS_PLACED,
    ORPHANS_WARNED_OF,
    ORPHANS_REFUSED,
    ORPHANS_DISCARDED,
};

enum feature_report {
    FEATURES_UNCHECKED,
    FEATURES_WARNED_OF,
    FEATURES_REQUIRED,
};

/* The bits follow the choices of the --bp options: none, function, data, both. */
enum sorted_contents {
    SORTS_FUNCTIONS = 1,
    SORTS_DATA = 2,
};

/* A request to put the input sections that match a glob in another order. */
struct shuffle {
    const char *glob;
    uint64_t seed;
    bool only_reverses;
};

struct placement_options {
    const char *format; /* --oformat */
    /* The format is "binary". A script can ask for that too, so later phases use the layout's flag. */
    bool raw_image;
    enum orphan_handling orphan_handling;
    bool unique_orphans;
    string_vector unique_sections;
    struct optional_number rodata_segment;
    struct optional_number large_data_segment;
    const char *symbol_order; /* This and `section_order` are paths of files. */
    const char *section_order;
    const char *call_graph; /* A path too. */
    bool sorts_by_calls;
    enum sorted_contents startup_sorting;
    enum sorted_contents compression_sorting;
    const char *temporal_profile; /* A path too. */
    bool compresses_startup;
    bool describes_balance;
    struct optional_number padding_seed;
    VECTOR(struct shuffle) shuffles;
    bool allow_unknown_in_order;
    bool separate_segments; /* Each PT_LOAD starts on a page boundary. */
    bool execute_only;
    bool protects_pure_code; /* --xosegment */
    enum feature_report pure_code_report;
    bool omits_stack_segment;
    uint64_t spare_segments;
    bool keep_text_prefixes;
    bool unlikely_text_segment;
    bool allow_overlaps;
    bool spills_sections; /* --enable-non-contiguous-regions */
    bool print_memory_usage;
};

static inline bool sorts_by_balance(const struct placement_options *options)
{
    return options->startup_sorting || options->compression_sorting;
}
