/* Prints the built-in layout as a linker script, for --verbose. */
#pragma once

#include "options/options.h"
#include "targets/target.h"

/* The script stands between two lines of "=", where the tools that read GNU ld's look for it. */
void print_default_script(const struct options *options, const struct target *target);
