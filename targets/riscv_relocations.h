/* The relocation types of the RISC-V psABI, for both word sizes. */
#pragma once

#include "targets/riscv_instructions.h"

/* These are newer than some versions of <elf.h>. */
#ifndef R_RISCV_TLSDESC
#define R_RISCV_TLSDESC 12
#endif
#ifndef R_RISCV_GOT32_PCREL
#define R_RISCV_GOT32_PCREL 41
#endif
#ifndef R_RISCV_PLT32
#define R_RISCV_PLT32 59
#define R_RISCV_SET_ULEB128 60
#define R_RISCV_SUB_ULEB128 61
#endif
#ifndef R_RISCV_TLSDESC_HI20
#define R_RISCV_TLSDESC_HI20 62
#define R_RISCV_TLSDESC_LOAD_LO12 63
#define R_RISCV_TLSDESC_ADD_LO12 64
#define R_RISCV_TLSDESC_CALL 65
#endif

/* The psABI has withdrawn these, and newer versions of <elf.h> lack them. */
#ifndef R_RISCV_RVC_LUI
#define R_RISCV_RVC_LUI 46
#endif
#ifndef R_RISCV_GPREL_I
#define R_RISCV_GPREL_I 47
#define R_RISCV_GPREL_S 48
#endif

enum {
    RISCV_HOWTO_COUNT = R_RISCV_TLSDESC_CALL + 1
};

extern const struct howto riscv_howtos[RISCV_HOWTO_COUNT];

/* The fields of a row, by the format of the instruction. */
extern const struct encoding riscv_s_type;

#define IN_I_TYPE(range) RV_SIZE, range, .mask = RV_I_IMMEDIATE
#define IN_S_TYPE(range) RV_SIZE, range, .encoding = &riscv_s_type
