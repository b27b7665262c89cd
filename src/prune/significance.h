/* Finds the sections whose addresses the program may compare, which ICF must not fold. */
#pragma once

#include "prune/liveness.h"

/* Only unwinders read such a section, and they do not compare its address. */
bool is_exception_table(const struct program *program, const struct input_section *section);

enum significance {
    INSIGNIFICANT = 0,
    /* Another module may compare its address. Two such sections never fold together, but an insignificant
     * one may fold into one of them. */
    EXPORTED_CODE = 1 << 0,
    KEPT_APART = 1 << 1,
};

/* Returns the `enum significance` bits of each section, by section id. */
const atomic_uchar *find_significant_sections(const struct program *program, const struct liveness *liveness);
