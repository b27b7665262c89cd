/* Searches the libraries that -l could name for undefined symbols. Damaged files are skipped. */
#pragma once

#include "symbols/program.h"

struct provider {
    const char *name; /* The name to give to -l, or NULL if no library has the symbol. */
    const char *path;
};

/* Returns one provider for each symbol. */
const struct provider *find_providers(const struct program *program, const uint32_t *symbols, size_t count);
