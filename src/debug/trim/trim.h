/* Drops or rewrites debug sections, for --strip-debug-non-line, --strip-debug-gdb and --gdb-index. */
#pragma once

#include "symbols/program.h"

/* Call this before sections are assigned to outputs. It does nothing unless an option asks. */
void trim_debug_information(struct program *program);
