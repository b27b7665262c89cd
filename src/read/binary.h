/* Raw binary inputs (-b binary). */
#pragma once

#include "base/mapped_file.h"
#include "targets/target.h"

/* Returns an object whose .data is the file, and which defines _binary_NAME_start, _end and _size. */
const struct mapped_file *wrap_in_object(const struct mapped_file *file, const struct target *target);
