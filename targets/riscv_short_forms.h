/* The linker relaxations of the RISC-V psABI that shorten code. */
#pragma once

#include "targets/target.h"

extern const struct shrink_rules riscv_shrinking;
