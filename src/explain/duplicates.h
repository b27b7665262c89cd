/* Reports symbols that are defined more than once: one message for each name, in input order. */
#pragma once

#include "symbols/program.h"

/* Call this after the sections are loaded. */
void report_duplicate_symbols(const struct program *program);
