/* <elf.h>, with the constants that musl or some version of glibc lacks. Include this in its place. */
#pragma once

#include <elf.h>

/* This lets the definitions below replace the host's without a warning. They have to: glibc 2.28 gives
 * GNU_PROPERTY_X86_ISA_1_NEEDED a value that the psABI has since withdrawn. */
#pragma GCC system_header

#define SHT_RELR 19
#define SHF_GNU_RETAIN (1 << 21)
#define SHF_ARM_PURECODE 0x20000000U /* The section holds no data, and may be impossible to read. */
#define PT_GNU_PROPERTY 0x6474e553
#define DT_RELRSZ 35
#define DT_RELR 36
#define DT_RELRENT 37
#define NT_FDO_PACKAGING_METADATA 0xcafe1a7e

#define NOTE_GNU_PROPERTY_SECTION_NAME ".note.gnu.property"
#define GNU_PROPERTY_STACK_SIZE 1
#define GNU_PROPERTY_NO_COPY_ON_PROTECTED 2
#define GNU_PROPERTY_UINT32_AND_LO 0xb0000000
#define GNU_PROPERTY_UINT32_AND_HI 0xb0007fff
#define GNU_PROPERTY_UINT32_OR_LO 0xb0008000
#define GNU_PROPERTY_UINT32_OR_HI 0xb000ffff
#define GNU_PROPERTY_1_NEEDED GNU_PROPERTY_UINT32_OR_LO
#define GNU_PROPERTY_1_NEEDED_INDIRECT_EXTERN_ACCESS (1U << 0)

#define SHT_X86_64_UNWIND 0x70000001
#define GNU_PROPERTY_X86_FEATURE_1_AND 0xc0000002
#define GNU_PROPERTY_X86_FEATURE_1_IBT (1U << 0)
#define GNU_PROPERTY_X86_FEATURE_1_SHSTK (1U << 1)
#define GNU_PROPERTY_X86_ISA_1_NEEDED 0xc0008002
#define GNU_PROPERTY_X86_ISA_1_BASELINE (1U << 0)
#define GNU_PROPERTY_X86_ISA_1_V2 (1U << 1)
#define GNU_PROPERTY_X86_ISA_1_V3 (1U << 2)
#define GNU_PROPERTY_X86_ISA_1_V4 (1U << 3)

#define R_AARCH64_IRELATIVE 1032
#define STO_AARCH64_VARIANT_PCS 0x80
#define DT_AARCH64_BTI_PLT (DT_LOPROC + 1)
#define DT_AARCH64_PAC_PLT (DT_LOPROC + 3)
#define DT_AARCH64_VARIANT_PCS (DT_LOPROC + 5)
#define GNU_PROPERTY_AARCH64_FEATURE_1_AND 0xc0000000
#define GNU_PROPERTY_AARCH64_FEATURE_1_BTI (1U << 0)

#define R_SPARC_WDISP10 88
#define R_SPARC_JMP_IREL 248
#define R_SPARC_IRELATIVE 249

#define R_RISCV_TLSDESC 12
#define R_RISCV_GOT32_PCREL 41
#define R_RISCV_RVC_LUI 46 /* The psABI has withdrawn this and the next two, so a new glibc lacks them. */
#define R_RISCV_GPREL_I 47
#define R_RISCV_GPREL_S 48
#define R_RISCV_IRELATIVE 58
#define R_RISCV_PLT32 59
#define R_RISCV_SET_ULEB128 60
#define R_RISCV_SUB_ULEB128 61
#define R_RISCV_TLSDESC_HI20 62
#define R_RISCV_TLSDESC_LOAD_LO12 63
#define R_RISCV_TLSDESC_ADD_LO12 64
#define R_RISCV_TLSDESC_CALL 65
#define EF_RISCV_RVC 0x0001
#define EF_RISCV_FLOAT_ABI 0x0006
#define EF_RISCV_FLOAT_ABI_SOFT 0x0000
#define EF_RISCV_FLOAT_ABI_SINGLE 0x0002
#define EF_RISCV_FLOAT_ABI_DOUBLE 0x0004
#define EF_RISCV_FLOAT_ABI_QUAD 0x0006
#define EF_RISCV_RVE 0x0008
#define EF_RISCV_TSO 0x0010
#define SHT_RISCV_ATTRIBUTES (SHT_LOPROC + 3)
#define PT_RISCV_ATTRIBUTES (PT_LOPROC + 3)
#define DT_RISCV_VARIANT_CC (DT_LOPROC + 1)
#define STO_RISCV_VARIANT_CC 0x80
