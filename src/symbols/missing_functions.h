/* Finds the functions that --unresolved-symbols=trap has to define. */
#pragma once

#include "symbols/program.h"

/* The undefined symbols that would be reported and that are known to be functions, in order of mention. */
id_vector find_missing_functions(const struct program *program);
