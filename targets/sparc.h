/* What the files of the two SPARC targets share: the rows, and access to instructions. */
#pragma once

#include "targets/target.h"

enum {
    INSTRUCTION_SIZE = 4,
    NOP = 0x01000000,
    BRANCH = 0x10800000,           /* ba, with 22 bits for the distance in instructions. */
    PREDICTED_BRANCH = 0x10680000, /* V9's ba,pt %xcc, with 19. */
};

/* The upper bits of a 64-bit relocation's type are data. */
enum {
    TYPE_MASK = 0xff
};

extern const struct howto sparc_howtos[TYPE_MASK + 1];

static inline const struct howto *sparc_howto(const struct elf_relocation *relocation)
{
    return &sparc_howtos[relocation->info & TYPE_MASK];
}

static inline uint32_t read_instruction(const uint8_t *code)
{
    return load(code, INSTRUCTION_SIZE, true);
}

/* Returns the place of the next. */
static inline uint8_t *write_instruction(uint8_t *code, uint32_t instruction)
{
    store(code, INSTRUCTION_SIZE, true, instruction);
    return code + INSTRUCTION_SIZE;
}

/* The field of a branch that goes `distance` bytes from itself. */
static inline uint32_t branch_field(int64_t distance, unsigned bits)
{
    return distance / INSTRUCTION_SIZE & ((1U << bits) - 1);
}
