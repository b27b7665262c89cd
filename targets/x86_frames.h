/* The unwind records of an x86 PLT. */
#pragma once

#include "targets/x86.h"

/* The numbers that DWARF gives these registers. */
struct x86_registers {
    uint8_t word_size;
    uint8_t stack_pointer;
    uint8_t instruction_pointer;
};

struct plt_frames x86_plt_frames(const struct plt *plt, struct x86_registers registers);

/* Adds one more entry's worth of code after the last, which entries call, and which saves one register from
 * its first byte to its last. */
void x86_describe_stack_jump(struct plt_frames *frames, const struct plt *plt,
                             struct x86_registers registers);
