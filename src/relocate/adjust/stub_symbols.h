/* The names of stubs, for the symbol table and the map. */
#pragma once

#include "layout/place/islands.h"
#include "synthetic/symbol_table.h"

/* Once placement has settled: names the stubs, and adds their symbols and mapping symbols to the table. */
void name_stubs(const struct layout *layout, struct symbol_table_plan *symbol_table);
