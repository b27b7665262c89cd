#pragma once

#include "synthetic/dynamic_symbols.h"

uint32_t gnu_hash(const char *name, size_t length);
uint32_t sysv_hash(const char *name, size_t length);

/* Parts of list_dynamic_symbols. */
void size_hash_tables(const struct dynamic_symbols *table);
