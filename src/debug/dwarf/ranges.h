/* The code that a unit describes. */
#pragma once

#include "debug/dwarf/unit.h"

struct code_range {
    struct dwarf_pointer start;
    uint64_t size;
};

typedef VECTOR(struct code_range) range_vector;

/* Replaces the vector's contents. Empty ranges are left out. */
void read_unit_ranges(const struct unit *unit, range_vector *ranges);
