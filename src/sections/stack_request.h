#pragma once

#include "read/object.h"

/* For an object without .note.GNU-stack. Up to version 21, LLVM's code generator writes that note unless the
 * code builds a trampoline on the stack, so there its absence is a request. In hand-written assembly it is
 * only an oversight. */
bool asks_for_executable_stack_by_omission(const struct object *object);
