/* Chooses the symbols of .symtab, for plan_symbol_table. */
#pragma once

#include "synthetic/symbol_table.h"

/* Fills `plan->runs`. */
void list_symbols(struct symbol_table_plan *plan);
