#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

/* Writes the whole output, and gives it its name unless an error has been reported. */
/* Returns which file it has made; zeros if none. */
struct file_key write_output(const struct relocator *relocator, const struct headers *headers);
