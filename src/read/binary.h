#pragma once

#include "base/mapped_file.h"
#include "targets/target.h"

/* For -b binary: an object whose .data is the file, with _binary_NAME_start, _end and _size. */
const struct mapped_file *wrap_in_object(const struct mapped_file *file, const struct target *target);
