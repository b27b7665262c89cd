/* .dynamic, the loader's table of contents. */
#pragma once

#include "synthetic/dynamic_relocations.h"

struct dynamic_section {
    struct dynamic_symbols *symbols;
    const struct dynamic_relocations *relocations;
    const char *run_path;
};

/* Before sections are arranged: adds its strings to .dynstr, and names the loader. */
void prepare_dynamic_section(struct dynamic_section *dynamic, struct dynamic_symbols *symbols,
                             const struct dynamic_relocations *relocations);

/* Afterwards, when it is known which sections exist. */
void size_dynamic_section(struct dynamic_section *dynamic);
