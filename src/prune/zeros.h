/* --zero-to-bss. Compilers store the zeros of a variable that has a section attribute. */
#pragma once

#include "symbols/program.h"

/* Takes the contents from writable sections that hold only zeros, so that they count as SHT_NOBITS. */
void drop_stored_zeros(struct program *program);
