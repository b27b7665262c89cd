/* An implicit script is one given as an input file, without -T. As in GNU ld, its SECTIONS come after the
 * default layout, and get only the input sections that the default layout has no place for. */
#pragma once

#include "layout/assign/match.h"

struct implicit_scripts {
    const struct layout *layout;
    const struct matcher *matcher;
    atomic_uint *first_yielded; /* By selector: the lowest id of a section that it did not get, or zero. */
};

struct implicit_scripts watch_implicit_scripts(const struct layout *layout, const struct matcher *matcher);

/* Whether the default layout is in use and has a place for the section's name. */
bool default_layout_takes(const struct layout *layout, const struct input_section *section);

/* Whether the selector has to leave the section to the default layout. Any number of threads may ask. */
bool yields_to_default_layout(const struct implicit_scripts *scripts, const struct selector *selector,
                              const struct input_section *section);

/* Warns once for each output section that did not get all that it asks for. */
void report_yielded_sections(const struct implicit_scripts *scripts);
