#pragma once

#include "symbols/program.h"

/* For --unresolved-symbols=trap: defines each missing function as one that prints its name and aborts. */
void trap_missing_functions(struct program *program);
