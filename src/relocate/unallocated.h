/* Applies the relocations of a section that is not loaded, such as debug information. */
#pragma once

#include "relocate/patcher.h"

void apply_unallocated(struct patcher *patcher, const struct elf_relocation *relocations, size_t count);
