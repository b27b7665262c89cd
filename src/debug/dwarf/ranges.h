/* The address ranges of the code that a compilation unit (CU) describes. */
#pragma once

#include "debug/dwarf/unit.h"

struct code_range {
    struct dwarf_pointer start;
    uint64_t size;
};

typedef VECTOR(struct code_range) range_vector;

/* For a unit with AT_RANGES: the relocated value that points into the section that holds its range list. */
struct dwarf_pointer range_list_anchor(const struct unit *unit);

static inline enum dwarf_kind range_list_kind(const struct unit *unit)
{
    return unit->format.version == 5 ? DWARF_RNGLISTS : DWARF_RANGES;
}

/* Replaces the vector's contents. Empty ranges are left out. */
void read_unit_ranges(const struct unit *unit, range_vector *ranges);
