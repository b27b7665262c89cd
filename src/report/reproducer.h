/* --reproduce: an archive with which the link can be repeated on another machine. */
#pragma once

#include "read/inputs.h"

/* Call it once the link has ended, whether or not it succeeded. */
void write_reproducer(const struct inputs *inputs);
