/* The A64 instructions that the linker reads and writes. Each is a little-endian word. */
#pragma once

#include "elf/bytes.h"
#include "targets/rewrite.h"

enum {
    A64_SIZE = 4,
    A64_ZERO_REGISTER = 31, /* Some instructions take this number for the stack pointer. */
};

/* With all operands zero. Those that have a width work on 64 bits. */
#define A64_ADD_IMMEDIATE 0x91000000U
#define A64_ADD_REGISTER 0x8b000000U
#define A64_ADR 0x10000000U
#define A64_ADRP 0x90000000U
#define A64_AUTIA1716 0xd503219fU
#define A64_BL 0x94000000U
#define A64_BLR 0xd63f0000U
#define A64_BR 0xd61f0000U
#define A64_BTI_C 0xd503245fU
#define A64_LDR_IMMEDIATE 0xf9400000U
#define A64_LDR_LITERAL 0x58000000U
#define A64_LDR_REGISTER 0xf8606800U
#define A64_MOV_REGISTER 0xaa0003e0U
#define A64_MOVK 0xf2800000U
#define A64_MOVZ 0xd2800000U
#define A64_MRS_TPIDR_EL0 0xd53bd040U
#define A64_NOP 0xd503201fU
#define A64_SUB_REGISTER 0xcb000000U

/* Makes a MOVZ or MOVK set bits 16 to 31. */
#define A64_SECOND_HALFWORD (1U << 21)

/* The bits that hold each kind of operand. */
#define A64_RD 0x0000001fU /* The destination. */
#define A64_RN 0x000003e0U /* The first source, or the base of an address. */
#define A64_RM 0x001f0000U /* The second source. */
#define A64_IMM12 0x003ffc00U
#define A64_IMM14 0x0007ffe0U
#define A64_IMM16 0x001fffe0U
#define A64_IMM19 0x00ffffe0U
#define A64_IMM21 0x60ffffe0U /* Of ADR and ADRP. The two bits at the top are the number's lowest. */
#define A64_IMM26 0x03ffffffU

static inline uint32_t a64_rd(uint32_t instruction)
{
    return instruction & A64_RD;
}

static inline uint32_t a64_rn(uint32_t instruction)
{
    return (instruction & A64_RN) >> 5;
}

static inline uint32_t a64_rm(uint32_t instruction)
{
    return (instruction & A64_RM) >> 16;
}

static inline uint32_t a64_with_registers(uint32_t opcode, uint32_t rd, uint32_t rn)
{
    return opcode | rn << 5 | rd;
}

/* Whether it is `pattern`, whatever the bits in `operands` hold. */
static inline bool a64_matches(uint32_t instruction, uint32_t pattern, uint32_t operands)
{
    return (instruction & ~operands) == pattern;
}

static inline uint32_t a64_imm12(uint64_t number)
{
    return number << 10 & A64_IMM12;
}

static inline uint32_t a64_imm16(uint64_t number)
{
    return number << 5 & A64_IMM16;
}

static inline uint32_t a64_imm21(int64_t number)
{
    return (number & 3) << 29 | ((uint64_t)number >> 2 << 5 & A64_IMM19);
}

static inline bool a64_fits_imm21(int64_t number)
{
    return number == sign_extend(number, 21);
}

/* What an ADR adds in bytes, or an ADRP in pages. */
static inline int64_t a64_read_imm21(uint32_t instruction)
{
    return sign_extend((instruction & A64_IMM19) >> 5 << 2 | (instruction >> 29 & 3), 21);
}

static inline uint32_t a64_load(const uint8_t *code)
{
    return load(code, A64_SIZE, false);
}

/* Returns the place after it. */
static inline uint8_t *a64_store(uint8_t *code, uint32_t instruction)
{
    store(code, A64_SIZE, false, instruction);
    return code + A64_SIZE;
}

/* The input's instruction that is `index` instructions after the relocated one. Outside the section it is
 * zero, which is no instruction. */
static inline uint32_t a64_instruction_at(const struct code_site *site, int index)
{
    int64_t place = (int64_t)index * A64_SIZE;
    return code_exists(site, place, A64_SIZE) ? a64_load(site->input + (site->relocation->offset + place))
                                              : 0;
}

/* The caller has made sure that there is one. */
static inline void a64_replace(const struct code_site *site, int index, uint32_t instruction)
{
    if (site->output)
        a64_store(site->output + (site->relocation->offset + (int64_t)index * A64_SIZE), instruction);
}
