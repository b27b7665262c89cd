/* The output's .note.gnu.property. */
#pragma once

#include "synthetic/notes.h"

/* Merges the objects' GNU properties into one note. Returns the bits of the target's feature property that
 * the PLT has to honour. */
uint32_t merge_properties(struct program *program, const struct requests *requests);

/* Whether the library forbids copy relocations and canonical PLT entries for its protected symbols. */
bool demands_indirect_access(const struct target *target, const struct elf_file *library);
