/* The relocation types of the RISC-V psABI, for both word sizes. */
#pragma once

#include "targets/riscv_instructions.h"

enum {
    RISCV_HOWTO_COUNT = R_RISCV_TLSDESC_CALL + 1
};

extern const struct howto riscv_howtos[RISCV_HOWTO_COUNT];

/* The fields of a row, by the format of the instruction. */
extern const struct encoding riscv_s_type;

#define IN_I_TYPE(range) RV_SIZE, range, .mask = RV_I_IMMEDIATE
#define IN_S_TYPE(range) RV_SIZE, range, .encoding = &riscv_s_type
