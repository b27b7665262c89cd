/* Android's packed form of .rela.dyn or .rel.dyn, which only its own loader reads. */
#pragma once

#include "targets/target.h"

/* Replaces the contents of `table`. The relocations keep their order. */
void pack_for_android(byte_vector *table, const struct target *target, const struct elf_relocation *records,
                      size_t count);
