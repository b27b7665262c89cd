/* Guesses why symbols are undefined. One pass over the inputs and installed libraries serves all symbols. */
#pragma once

#include "symbols/program.h"

enum {
    /* There is a limit because each of them is compared with every name in the inputs. */
    MAX_HINTED_SYMBOLS = 100
};

/* For each symbol, lines of the form "\n  hint: ...", or the empty string. */
const char *const *find_hints(const struct program *program, const uint32_t *symbols, size_t count);
