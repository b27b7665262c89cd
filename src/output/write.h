#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

/* Writes the whole output, and gives it its name unless an error has been reported. */
/* Returns the device and inode of the file that it made, or zeros if it made none. */
struct file_key write_output(const struct relocator *relocator, const struct headers *headers);
