/* Cuts one large input section into slices that can be relocated independently. */
#pragma once

#include "relocate/apply.h"

typedef VECTOR(struct section_slice) slice_vector;

/* Each slice has about `size` bytes or more. There is just one if the section cannot be cut. */
slice_vector slice_section(const struct program *program, const struct input_section *section, uint64_t size);
