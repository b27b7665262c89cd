/* Reports on a link whose addresses are final. They only read its tables. */
#pragma once

#include "synthetic/dynamic_relocations.h"
#include "synthetic/unwind.h"

struct link_results {
    const struct program *program;
    const struct layout *layout;
    const struct slots *slots;
    const struct unwind *unwind;
    const struct dynamic_symbols *dynamic_symbols;
    const struct dynamic_relocations *dynamic_relocations;
};

/* Writes those that the options ask for. */
void write_reports(const struct link_results *results);
