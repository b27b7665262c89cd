#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

/* Writes the whole output, and gives it its name unless an error has been reported. */
void write_output(const struct relocator *relocator, const struct headers *headers);
