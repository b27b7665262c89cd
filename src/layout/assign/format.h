/* The choice between ELF and a raw binary image. */
#pragma once

#include "symbols/program.h"

/* Checks --oformat, OUTPUT_FORMAT and OUTPUT_ARCH against the target. True if the output is a raw image. */
bool choose_format(const struct program *program);
