/* Where code may shrink, each length in debug information is a difference between two labels, which two
 * relocations compute. The reader works with offsets in the input, so it computes them for those. */
#pragma once

#include "debug/dwarf/file.h"

/* Gives a loaded section bytes that hold the differences, and only its other relocations, which go in
 * `scratch`. */
void resolve_differences(struct dwarf_file *file, struct dwarf_section *section, struct scratch *scratch);
