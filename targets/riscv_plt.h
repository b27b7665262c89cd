/* The procedure linkage table of RISC-V. */
#pragma once

#include "targets/target.h"

enum {
    /* The loader puts its resolver in the first, and the module's link map in the second. */
    RISCV_RESERVED_GOT_SLOTS = 2
};

struct plt_sizes riscv_plt_sizes(const struct plt *plt);
struct plt_entry riscv32_plt_entry(const struct plt *plt, uint32_t index);
struct plt_entry riscv64_plt_entry(const struct plt *plt, uint32_t index);
bool riscv32_write_plt(const struct plt *plt, uint8_t *code);
bool riscv64_write_plt(const struct plt *plt, uint8_t *code);
id_vector riscv_plt_tags(const struct plt *plt);
