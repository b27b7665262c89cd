#pragma once

#include "synthetic/symbol_table.h"

/* Part of planning: fills the runs. */
void list_symbols(struct symbol_table_plan *plan);
