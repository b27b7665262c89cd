/* LLVM's full LTO merges its files into one module. It leaves a wrapped function replaceable, but the calls
 * from other files now name a defined symbol, and --wrap redirects only undefined ones. */
#pragma once

#include "plugin/session.h"

/* For an object that a plugin has added. If it is such a module, each of those symbols becomes an undefined
 * one, which the relocations name, and its definition moves to the end of the table. */
void part_wrapped_uses_from_definitions(struct object *object);
