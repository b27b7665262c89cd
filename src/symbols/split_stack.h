/* -fsplit-stack. Such code checks for a little stack on entry, and gets more from __morestack. A function
 * that calls ordinary code has to ask for a lot instead, and only the linker knows which ones do. */
#pragma once

#include "symbols/program.h"

void adjust_split_stack_functions(struct program *program);
