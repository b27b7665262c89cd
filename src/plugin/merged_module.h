/* LLVM's full LTO merges its files into one module. It leaves a wrapped function replaceable, but the calls
 * from other files now name a defined symbol, and --wrap redirects only undefined ones. */
#pragma once

#include "plugin/session.h"

/* Call it for each object that a plugin adds. In a merged module, it makes each such wrapped symbol
 * undefined, so that relocations are redirected, and moves its definition to the end of the symbol table. */
void part_wrapped_uses_from_definitions(struct object *object);
