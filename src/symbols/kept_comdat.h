/* Debug information may point into a COMDAT group that is discarded: at an inline function, or with gcc -g3
 * at a header's macros. As in GNU ld, the linked copy is used instead if it has the same size. */
#pragma once

#include "symbols/program.h"

/* Call it after the relocation scan, which must still see a reference to a discarded section as an error. If
 * an update may move the code, only references into debug sections are redirected. */
void redirect_to_kept_groups(struct program *program, bool code_may_move);
