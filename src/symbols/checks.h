/* Checks on symbols that do not depend on relocations. */
#pragma once

#include "symbols/program.h"

/* Reports what is wrong with the symbols whether or not code uses them, and marks those that warn on use. */
void check_symbols(struct program *program);
