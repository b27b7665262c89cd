/* A namesake is a definition in the program that has the name of a DSO's symbol only by coincidence. */
#pragma once

#include "symbols/program.h"

/* Takes back the exports that are due only to such a coincidence. */
void keep_namesakes_private(struct program *program);
