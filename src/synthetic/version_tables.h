/* The symbol version tables that go with .dynsym. */
#pragma once

#include "synthetic/dynamic_symbols.h"

void build_version_tables(struct dynamic_symbols *table, struct program *program);
