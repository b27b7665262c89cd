/* The rewriting of RISC-V code that keeps its length. */
#pragma once

#include "targets/target.h"

bool riscv_relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
void riscv_resolve_to_null(const struct code_site *site, struct fixup *fixup);
