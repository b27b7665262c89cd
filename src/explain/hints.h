/* Guesses at why symbols are undefined. All inputs and installed libraries are read once for all of them. */
#pragma once

#include "symbols/program.h"

enum {
    /* Every name in the inputs is compared with each of them. */
    MAX_HINTED_SYMBOLS = 100
};

/* For each symbol, lines of the form "\n  hint: ...", or the empty string. */
const char *const *find_hints(const struct program *program, const uint32_t *symbols, size_t count);
