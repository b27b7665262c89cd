/* The build attributes in .ARM.attributes, as in Arm's document addenda32. Only the public ones about a whole
 * file count, since that lets a linker ignore the rest. */
#pragma once

#include "targets/target.h"

enum arm_tag {
    TAG_CPU_RAW_NAME = 4,
    TAG_CPU_NAME = 5,
    TAG_CPU_ARCH = 6,
    TAG_CPU_ARCH_PROFILE = 7,
    TAG_ARM_ISA_USE = 8,
    TAG_THUMB_ISA_USE = 9,
    TAG_FP_ARCH = 10,
    TAG_WMMX_ARCH = 11,
    TAG_ADVANCED_SIMD_ARCH = 12,
    TAG_PCS_CONFIG = 13,
    TAG_R9_USE = 14,
    TAG_RW_DATA = 15,
    TAG_RO_DATA = 16,
    TAG_GOT_USE = 17,
    TAG_WCHAR_T = 18,
    TAG_FP_ROUNDING = 19,
    TAG_FP_DENORMAL = 20,
    TAG_FP_EXCEPTIONS = 21,
    TAG_FP_USER_EXCEPTIONS = 22,
    TAG_FP_NUMBER_MODEL = 23,
    TAG_ALIGN_NEEDED = 24,
    TAG_ALIGN_PRESERVED = 25,
    TAG_ENUM_SIZE = 26,
    TAG_HARD_FP_USE = 27,
    TAG_VFP_ARGS = 28,
    TAG_WMMX_ARGS = 29,
    TAG_OPTIMIZATION_GOALS = 30,
    TAG_FP_OPTIMIZATION_GOALS = 31,
    TAG_COMPATIBILITY = 32,
    TAG_UNALIGNED_ACCESS = 34,
    TAG_FP_HP_EXTENSION = 36,
    TAG_FP_16BIT_FORMAT = 38,
    TAG_MP_EXTENSION_USE = 42,
    TAG_DIV_USE = 44,
    TAG_DSP_EXTENSION = 46,
    TAG_MVE_ARCH = 48,
    TAG_PAC_EXTENSION = 50,
    TAG_BTI_EXTENSION = 52,
    TAG_T2EE_USE = 66,
    TAG_CONFORMANCE = 67,
    TAG_VIRTUALIZATION_USE = 68,
    TAG_FRAME_POINTER_USE = 72,
    TAG_BTI_USE = 74,
    TAG_PACRET_USE = 76,
    ARM_TAG_COUNT,
};

/* The values of TAG_CPU_ARCH. */
enum arm_architecture {
    ARCH_BEFORE_V4,
    ARCH_V4,
    ARCH_V4T,
    ARCH_V5T,
    ARCH_V5TE,
    ARCH_V5TEJ,
    ARCH_V6,
    ARCH_V6KZ,
    ARCH_V6T2,
    ARCH_V6K,
    ARCH_V7,
    ARCH_V6_M,
    ARCH_V6S_M,
    ARCH_V7E_M,
    ARCH_V8_A,
    ARCH_V8_R,
    ARCH_V8_M_BASELINE,
    ARCH_V8_M_MAINLINE,
    ARCH_V8_1_A,
    ARCH_V8_2_A,
    ARCH_V8_3_A,
    ARCH_V8_1_M_MAINLINE,
    ARCH_V9_A,
    ARCH_COUNT,
};

/* The values of TAG_VFP_ARGS. */
enum float_arguments {
    FLOATS_IN_CORE_REGISTERS,
    FLOATS_IN_VFP_REGISTERS,
    FLOATS_BY_TOOLCHAIN,
    FLOATS_NOT_PASSED,
};

/* By tag. An attribute that is absent is zero or NULL, which is also its meaning. */
struct arm_attributes {
    uint64_t numbers[ARM_TAG_COUNT];
    const char *texts[ARM_TAG_COUNT];
};

/* Returns what is wrong with the section, or NULL. */
const char *arm_read_attributes(struct arm_attributes *attributes, struct section_contents section);
struct section_contents arm_write_attributes(const struct arm_attributes *attributes);
