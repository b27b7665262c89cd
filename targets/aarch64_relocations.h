/* The relocation types of "ELF for the Arm 64-bit Architecture" (aaelf64), for the LP64 data model. */
#pragma once

#include "targets/aarch64_instructions.h"

/* <elf.h> lacks these. */
#define R_AARCH64_NULL 256 /* Withdrawn; it means NONE. */
#define R_AARCH64_PLT32 314
#define R_AARCH64_GOTPCREL32 315

enum {
    AARCH64_HOWTO_COUNT = R_AARCH64_TLS_DTPREL + 1
};

extern const struct howto aarch64_howtos[AARCH64_HOWTO_COUNT];

/* The rest of a row, after its origin, for each kind of instruction. */
#define A64_ADR_BITS .mask = A64_IMM21, .rotation = 2
#define IN_ADR 4, SIGNED(21), A64_ADR_BITS
#define IN_ADRP(range) 4, range, .shift = 12, A64_ADR_BITS
#define IN_WORD_OFFSET(bits, mask_) 4, SIGNED(bits), .shift = 2, ALIGNED(4), .mask = (mask_)
#define IN_LITERAL_LOAD IN_WORD_OFFSET(19, A64_IMM19)
/* A MOVZ or MOVK, which takes the value's halfword of this number. */
#define IN_MOVE(halfword, range) 4, range, .shift = 16 * (halfword), .mask = A64_IMM16
