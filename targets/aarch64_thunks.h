/* Range-extension thunks for B and BL, which reach 128 MiB either way. */
#pragma once

#include "targets/adjustments.h"

extern const struct thunk_rules aarch64_thunks;

/* Writes a B. False if it does not reach. */
bool aarch64_write_jump(uint8_t *code, uint64_t address, uint64_t destination);

/* What all kinds of stub have in common. */
#define A64_STUB(name_, instructions) \
    .name = (name_), .size = (instructions)*A64_SIZE, .alignment = A64_SIZE, \
    .mapping_symbols = { { "$x", 0 } }
