/* Lists the symbols in each live input section, in order of offset. */
#pragma once

#include "base/sort.h"
#include "layout/addresses.h"

struct section_symbols {
    const struct keyed *sorted; /* The values are symbol ids. */
    /* By section id: its first item in `sorted`. There is an extra entry for the end. */
    const uint32_t *first;
};

/* A symbol that the linker defines counts as part of the last section that starts at or before it. */
struct section_symbols list_section_symbols(const struct layout *layout, bool with_locals);

/* The section that the symbol counts as part of. Zero if it is absolute, or its output section is empty. */
uint32_t section_around(const struct layout *layout, uint32_t id);

#define FOR_EACH_SECTION_SYMBOL(item, symbols, section) \
    for (const struct keyed *item = (symbols)->sorted + (symbols)->first[section]; \
         (item) < (symbols)->sorted + (symbols)->first[(section) + 1]; (item)++)
