/* The ARM and Thumb instructions that the linker reads or writes. A 32-bit Thumb instruction is two
 * halfwords, so as a little-endian word it has the first in its low half. */
#pragma once

#include "elf/bytes.h"
#include "targets/target.h"

enum {
    ARM_SIZE = 4,
    THUMB_SIZE = 2,
    WIDE_THUMB_SIZE = 4,
    /* How far past an instruction the program counter is when it runs. */
    ARM_PC_BIAS = 8,
    THUMB_PC_BIAS = 4,
    THUMB_BIT = 1, /* It is set in the address of a Thumb function. */
};

#define WIDE_THUMB(first, second) ((uint32_t)(second) << 16 | (first))

#define ARM_CONDITION 0xf0000000U
#define ARM_NOP 0xe1a00000U /* mov r0, r0 */
#define ARM_B 0xea000000U
#define ARM_BL 0xeb000000U
#define ARM_BLX 0xfa000000U
#define THUMB_NOP 0x46c0U /* mov r8, r8 */
#define THUMB_BX_PC 0x4778U
#define THUMB_ADD_IP_PC 0x44fcU
#define THUMB_MOVW_IP WIDE_THUMB(0xf240, 0x0c00)
#define THUMB_MOVT_IP WIDE_THUMB(0xf2c0, 0x0c00)
#define THUMB_B_WIDE WIDE_THUMB(0xf000, 0x9000)
#define THUMB_B_CONDITIONAL_WIDE WIDE_THUMB(0xf000, 0x8000)
#define THUMB_BL WIDE_THUMB(0xf000, 0xd000)
#define THUMB_BLX WIDE_THUMB(0xf000, 0xc000)
#define THUMB_BRANCH_OPCODE WIDE_THUMB(0xf800, 0xd000) /* The bits that tell those four apart. */

static inline uint32_t arm_load(const uint8_t *code)
{
    return load(code, ARM_SIZE, false);
}

static inline uint32_t thumb_load(const uint8_t *code)
{
    return load(code, THUMB_SIZE, false);
}

/* Also for a literal or a wide Thumb instruction. Each returns where the next instruction goes. */
static inline uint8_t *arm_store(uint8_t *code, uint32_t instruction)
{
    store(code, ARM_SIZE, false, instruction);
    return code + ARM_SIZE;
}

static inline uint8_t *thumb_store(uint8_t *code, uint32_t instruction)
{
    store(code, THUMB_SIZE, false, instruction);
    return code + THUMB_SIZE;
}

/* At a multiple of four, it goes on with the ARM code that follows. */
static inline uint8_t *store_switch_to_arm(uint8_t *code)
{
    return thumb_store(thumb_store(code, THUMB_BX_PC), THUMB_NOP);
}

static inline bool arm_is_blx(uint32_t instruction)
{
    return (instruction & 0xfe000000) == ARM_BLX;
}

static inline bool thumb_is_blx(uint32_t instruction)
{
    return (instruction & THUMB_BRANCH_OPCODE) == THUMB_BLX;
}

/* For B, BL and BLX. The last has a bit for halfwords too. */
static inline int64_t arm_branch_offset(uint64_t instruction)
{
    return sign_extend((instruction & 0xffffff) << 2 | (arm_is_blx(instruction) ? instruction >> 23 & 2 : 0),
                       26);
}

static inline uint64_t arm_with_branch_offset(uint64_t instruction, int64_t offset)
{
    uint64_t opcode = arm_is_blx(instruction) ? ARM_BLX | (offset & 2) << 23 : instruction & 0xff000000;
    return opcode | (offset >> 2 & 0xffffff);
}

/* For B.W, BL and BLX. Bits 23 and 22 are stored as whether they equal the sign. */
static inline int64_t thumb_branch_offset(uint64_t instruction)
{
    uint64_t sign = instruction >> 10 & 1;
    uint64_t bit23 = ~(instruction >> 29 ^ sign) & 1;
    uint64_t bit22 = ~(instruction >> 27 ^ sign) & 1;
    return sign_extend(sign << 24 | bit23 << 23 | bit22 << 22 | (instruction & 0x3ff) << 12
                           | (instruction >> 16 & 0x7ff) << 1,
                       25);
}

static inline uint64_t thumb_with_branch_offset(uint64_t instruction, int64_t offset)
{
    uint64_t sign = offset >> 24 & 1;
    uint64_t j1 = ~(offset >> 23 ^ sign) & 1;
    uint64_t j2 = ~(offset >> 22 ^ sign) & 1;
    return (instruction & THUMB_BRANCH_OPCODE) | j1 << 29 | j2 << 27 | (offset >> 1 & 0x7ff) << 16
           | sign << 10 | (offset >> 12 & 0x3ff);
}

/* For MOVW and MOVT, whose immediate must be zero so far. */
static inline uint32_t thumb_with_imm16(uint32_t instruction, uint32_t value)
{
    return instruction | (value & 0xff) << 16 | (value >> 8 & 7) << 28 | (value >> 11 & 1) << 10
           | (value >> 12 & 0xf);
}

static inline uint8_t *thumb_store_move_to_ip(uint8_t *code, uint32_t value)
{
    return arm_store(arm_store(code, thumb_with_imm16(THUMB_MOVW_IP, value)),
                     thumb_with_imm16(THUMB_MOVT_IP, value >> 16));
}
