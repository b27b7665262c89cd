/* The errors for names with no definition, or with several: one message for each name, in input order. */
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

/* Call this after the sections are loaded. */
void report_duplicate_symbols(const struct program *program);

enum {
    PLACES_SHOWN = 4 /* In one message. */
};

/* Whether this error, counted from 0, will not be printed, so that working out its details would be
 * wasted. */
static inline bool is_past_error_limit(const struct options *options, size_t number)
{
    return options->error_limit && number >= options->error_limit;
}
