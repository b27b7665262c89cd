/* .dynamic, the loader's table of contents. */
#pragma once

#include "synthetic/dynamic_relocations.h"

struct dynamic_section {
    struct dynamic_symbols *symbols;
    const struct dynamic_relocations *relocations;
    const char *run_path;
};

/* Adds the entries' strings to .dynstr, and fills .interp. Call it before sections are arranged. */
void prepare_dynamic_section(struct dynamic_section *dynamic, struct dynamic_symbols *symbols,
                             const struct dynamic_relocations *relocations, struct program *program);

/* Call it after sections are arranged, when it is known which of them exist. */
void size_dynamic_section(struct dynamic_section *dynamic, struct program *program);
