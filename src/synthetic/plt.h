/* The PLT and its GOT slots. The target writes the instructions. */
#pragma once

#include "synthetic/slots.h"

/* allocate_slots calls this. Imported functions come first, then IFUNCs, and last the IFUNCs with a canonical
 * PLT entry. */
void allocate_plt(struct slots *slots, uint32_t features, bool needs_got_base, struct program *program);

/* The entries that have a relocation in .rela.plt. If the target gives an IFUNC's no type, that goes among
 * the other dynamic relocations, with an implicit addend. */
uint32_t plt_relocation_count(const struct slots *slots);
