/* -r without a plugin copies GCC's IR. A plugin that later claims the result gives back only the IR's code,
 * so plain objects that were joined with it would be lost. */
#pragma once

#include "symbols/program.h"

/* Whether the output has to do without the IR. Reports an error if some object has nothing else. */
bool must_drop_ir(const struct program *program);
