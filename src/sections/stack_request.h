/* Decides what the absence of .note.GNU-stack means. */
#pragma once

#include "read/object.h"

/* Whether an object without the note needs an executable stack. Up to version 21, LLVM's code generator omits
 * the note only if the code builds a trampoline on the stack, so there its absence is a request. In
 * hand-written assembly it is only an oversight. */
bool asks_for_executable_stack_by_omission(const struct object *object);
