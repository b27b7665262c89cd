/* Code compiled with -fsplit-stack checks on entry that a little stack is left, and gets more from
 * __morestack. A function that calls ordinary code has to ask for a lot instead, and only the linker knows
 * which functions do. */
#pragma once

#include "symbols/program.h"

void adjust_split_stack_functions(struct program *program);
