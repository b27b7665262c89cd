/* Patches .symtab and .strtab. Each object has two runs of symbols in .symtab: its locals and its globals.
 * The runs of the relinked objects, the linker's own symbols and the imports are replaced, and the others
 * slide up or down. Names never move within .strtab, so the offsets in the symbols that slide stay right. */
#pragma once

#include "relink/incremental/update/round.h"

void patch_symbol_table(struct round *round);
