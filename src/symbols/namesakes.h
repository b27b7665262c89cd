/* A program's definition that shares only its name with a library's. */
#pragma once

#include "symbols/program.h"

/* Takes back the exports that are due only to such a coincidence. */
void keep_namesakes_private(const struct program *program);
