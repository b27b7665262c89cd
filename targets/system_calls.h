/* How to generate code that calls Linux directly. The code works at any address, and leaves the stack and the
 * return address as they were, so a debugger can find its caller. It keeps no other register. */
#pragma once

#include "targets/target.h"

enum system_call_name {
    CALL_WRITE,
    CALL_RT_SIGPROCMASK,
    CALL_RT_SIGACTION,
    CALL_GETTID,
    CALL_TKILL,
    SYSTEM_CALL_COUNT,
};

enum operand_kind {
    OPERAND_NONE,
    OPERAND_NUMBER,
    OPERAND_ADDRESS,     /* Of an earlier byte of the same buffer, whose offset is the value. */
    OPERAND_LAST_RESULT, /* Of the call before. Only as the first operand. */
};

enum {
    MAX_CALL_OPERANDS = 4
};

struct system_call {
    enum system_call_name name;
    struct operand {
        enum operand_kind kind;
        uint32_t value;
    } operands[MAX_CALL_OPERANDS];
};

struct system_calls {
    uint32_t numbers[SYSTEM_CALL_COUNT];
    uint32_t unblock;           /* SIG_UNBLOCK */
    const char *function_start; /* What an indirect call must land on; may be empty. */
    uint8_t illegal_instruction[4];
    void (*append)(byte_vector *code, uint32_t number, const struct system_call *call);
};

/* The numbers that Linux gives every newer processor. */
#define GENERIC_CALL_NUMBERS \
    { \
        [CALL_WRITE] = 64, [CALL_RT_SIGPROCMASK] = 135, [CALL_RT_SIGACTION] = 134, [CALL_GETTID] = 178, \
        [CALL_TKILL] = 130 \
    }

extern const struct system_calls x86_64_system_calls, i386_system_calls, sparc64_system_calls,
    sparc32_system_calls, aarch64_system_calls, riscv_system_calls, arm_system_calls;

static inline void append_code(byte_vector *code, const void *bytes, size_t size)
{
    memcpy(EXTEND(code, size), bytes, size);
}

typedef void register_loader(byte_vector *code, uint32_t target, uint32_t value);

/* For a processor that takes operands in successive registers, and leaves a result in the first of them. */
static inline void load_successive_operands(byte_vector *code, const struct system_call *call, uint32_t first,
                                            register_loader *load_number, register_loader *load_address)
{
    for (uint32_t i = 0; i < MAX_CALL_OPERANDS; i++) {
        if (call->operands[i].kind == OPERAND_NUMBER)
            load_number(code, first + i, call->operands[i].value);
        else if (call->operands[i].kind == OPERAND_ADDRESS)
            load_address(code, first + i, call->operands[i].value);
    }
}
