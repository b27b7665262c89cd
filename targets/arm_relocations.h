#pragma once

#include "targets/target.h"

/* The names that aaelf32 uses, where <elf.h> has older ones or none. */
enum {
    R_ARM_LDR_PC_G0 = 4,
    R_ARM_THM_CALL = 10,
    R_ARM_GOTOFF32 = 24,
    R_ARM_BASE_PREL = 25,
    R_ARM_GOT_BREL = 26,
    R_ARM_THM_JUMP11 = 102,
    R_ARM_THM_JUMP8 = 103,
    R_ARM_THM_ALU_ABS_G0_NC = 132,
    R_ARM_THM_ALU_ABS_G1_NC = 133,
    R_ARM_THM_ALU_ABS_G2_NC = 134,
    R_ARM_THM_ALU_ABS_G3 = 135,
    R_ARM_THM_BF16 = 136,
    R_ARM_THM_BF12 = 137,
    R_ARM_THM_BF18 = 138,
    ARM_HOWTO_COUNT,
};

extern const struct howto arm_howtos[ARM_HOWTO_COUNT];
