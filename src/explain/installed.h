/* Searches the libraries that -l could name for missing symbols. Damaged files are passed over. */
#pragma once

#include "symbols/program.h"

struct provider {
    const char *name; /* For -l. NULL if no library has the symbol. */
    const char *path;
};

/* One for each of the symbols. */
const struct provider *find_providers(const struct program *program, const uint32_t *symbols, size_t count);
