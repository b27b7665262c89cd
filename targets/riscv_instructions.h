/* The RISC-V instructions that the linker reads and writes. They are little-endian, and those of the C
 * extension take two bytes instead of four. */
#pragma once

#include "elf/bytes.h"
#include "targets/rewrite.h"

enum {
    RV_SIZE = 4,
    RV_COMPRESSED_SIZE = 2,
    RV_CALL_SIZE = 8, /* AUIPC and JALR */
};

enum rv_register {
    RV_ZERO = 0,
    RV_RA = 1,
    RV_SP = 2,
    RV_GP = 3,
    RV_TP = 4,
    RV_T0 = 5,
    RV_T1 = 6,
    RV_T2 = 7,
    RV_A0 = 10,
    RV_A7 = 17,
    RV_T3 = 28,
};

/* With all operands zero. */
enum rv_operation {
    RV_LUI = 0x37,
    RV_AUIPC = 0x17,
    RV_JAL = 0x6f,
    RV_JALR = 0x67,
    RV_LW = 0x2003,
    RV_LD = 0x3003,
    RV_ADDI = 0x13,
    RV_NOP = RV_ADDI,
    RV_SRLI = 0x5013,
    RV_SUB = 0x40000033,
    RV_ECALL = 0x73,
    RV_C_NOP = 0x0001,
    RV_C_JAL = 0x2001, /* Only on RV32. */
    RV_C_LI = 0x4001,
    RV_C_LUI = 0x6001,
    RV_C_J = 0xa001,
};

#define RV_OPCODE 0x7fU
#define RV_I_OPERATION 0x707fU /* The opcode and the function of an instruction with a 12-bit immediate. */
#define RV_RD 0xf80U
#define RV_RS1 0xf8000U
#define RV_I_IMMEDIATE 0xfff00000U
#define RV_U_IMMEDIATE 0xfffff000U

static inline uint32_t rv_load(const uint8_t *code)
{
    return load(code, RV_SIZE, false);
}

static inline void rv_store(uint8_t *code, uint32_t instruction)
{
    store(code, RV_SIZE, false, instruction);
}

static inline void rv_store_compressed(uint8_t *code, uint32_t instruction)
{
    store(code, RV_COMPRESSED_SIZE, false, instruction);
}

/* Outside the section it is zero, which is no instruction. */
static inline uint32_t rv_instruction_at(const struct code_site *site, int64_t place)
{
    return code_exists(site, place, RV_SIZE) ? rv_load(site->input + (site->relocation->offset + place)) : 0;
}

static inline uint32_t rv_rd(uint32_t instruction)
{
    return (instruction & RV_RD) >> 7;
}

static inline uint32_t rv_rs1(uint32_t instruction)
{
    return (instruction & RV_RS1) >> 15;
}

/* The low 12 bits of the immediate count as signed. */
static inline uint32_t rv_i_type(enum rv_operation operation, uint32_t rd, uint32_t rs1, uint64_t immediate)
{
    return operation | rd << 7 | rs1 << 15 | (uint32_t)immediate << 20;
}

/* It takes the upper bits of the value, rounded so that adding the signed low bits gives the whole. */
static inline uint32_t rv_u_type(enum rv_operation operation, uint32_t rd, uint64_t value)
{
    return operation | rd << 7 | ((value + 0x800) & RV_U_IMMEDIATE);
}

static inline enum rv_operation rv_word_load(unsigned word_size)
{
    return word_size == 8 ? RV_LD : RV_LW;
}
