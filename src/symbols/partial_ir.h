/* -r without a plugin copies GCC's IR. A plugin that later claims the result gives back only the IR's code,
 * so plain objects that were joined with it would be lost. */
#pragma once

#include "symbols/program.h"

/* Whether the IR sections must be left out of the output. Reports an error if that would lose an object that
 * holds only IR. */
bool must_drop_ir(const struct program *program);
