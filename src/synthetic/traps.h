/* Functions that replace undefined ones, for --unresolved-symbols=trap. */
#pragma once

#include "symbols/program.h"

/* Defines each missing function as one that prints its name and aborts. */
void trap_missing_functions(struct program *program);
