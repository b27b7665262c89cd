/* How an update may change each output section, and what it leaves in the gaps. */
#pragma once

#include "elf/format.h"

enum growth_kind {
    GROWTH_NONE, /* Its members keep their places and sizes, as their order has a meaning. */
    GROWTH_FREE, /* Its members may change their sizes and move to its end. */
    /* Like .debug_aranges, a list of sets that each describe one unit. Nothing points into it, so the sets of
     * relinked objects are cut out and their new ones are appended. */
    GROWTH_BY_SETS,
    GROWTH_IGNORED, /* Updates leave it as it is. */
};

/* Whether an update finds a place for each of its members. */
static inline bool places_members(enum growth_kind kind)
{
    return kind == GROWTH_NONE || kind == GROWTH_FREE;
}

struct gap {
    const struct elf_format *format;
    uint8_t *bytes;  /* Zeroed. */
    uint64_t offset; /* In its output section. */
    uint64_t size;
    uint64_t abbreviation;   /* The offset of `gap_abbreviation` in .debug_abbrev. */
    bool is_among_version_5; /* For a unit: the section starts with one of DWARF 5. */
};

struct growth {
    enum growth_kind kind;
    /* If tools read the section from start to end, a gap has to hold a valid but empty record. */
    unsigned smallest_gap;
    void (*fill)(const struct gap *gap);
};

const struct growth *growth_of(const char *output_name);

/* Such gaps refer to `gap_abbreviation`. */
bool gaps_are_units(const struct growth *growth);

/* The table of abbreviations for a gap in .debug_info or .debug_types. */
extern const uint8_t gap_abbreviation[17];
