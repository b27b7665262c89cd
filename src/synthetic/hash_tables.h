/* The hash functions and tables for .dynsym. */
#pragma once

#include "synthetic/dynamic_symbols.h"

uint32_t gnu_hash(const char *name, size_t length);
uint32_t sysv_hash(const char *name, size_t length);

/* Sizes .gnu.hash and .hash. list_dynamic_symbols calls it once the symbols are in order. */
void size_hash_tables(const struct dynamic_symbols *table, struct program *program);
