/* Reports undefined symbols: one message for each name, in input order. */
#pragma once

#include "symbols/program.h"

struct reference {
    uint32_t section;
    uint32_t symbol;
    uint64_t offset;
};

typedef VECTOR(struct reference) reference_vector;

/* `lists` has one vector for each thread. The references of shared libraries, the program's `unmet_needs`,
 * are reported too. */
void report_undefined_symbols(const struct program *program, const reference_vector *lists);
