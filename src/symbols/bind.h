/* The bind phase, which follows symbol resolution. */
#pragma once

#include "symbols/program.h"

/* Loads the sections, ties symbols to them, and decides what is exported. */
void bind_symbols(struct program *program);
