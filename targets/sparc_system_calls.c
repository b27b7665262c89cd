#include "targets/sparc.h"
#include "targets/system_calls.h"

enum {
    G0 = 0,
    G1 = 1,
    O0 = 8,
    O5 = 13,
    O7 = 15,
};

enum {
    OPERATION_OR = 0x02,
    OPERATION_SUB = 0x04,
    IMMEDIATE = 1 << 13,
    LOW_BITS = 10,
    CALL_PAST_DELAY_SLOT = 0x40000002,
    TRAP_32 = 0x10,
    TRAP_64 = 0x6d,
};

static void append_instruction(byte_vector *code, uint32_t instruction)
{
    write_instruction(EXTEND(code, INSTRUCTION_SIZE), instruction);
}

/* `second` is a register, or IMMEDIATE and a number. */
static void compute(byte_vector *code, uint32_t operation, uint32_t first, uint32_t second, uint32_t target)
{
    append_instruction(code, 2U << 30 | target << 25 | operation << 19 | first << 14 | second);
}

static void load_number(byte_vector *code, uint32_t target, uint32_t value)
{
    uint32_t high = value >> LOW_BITS;
    if (high)
        append_instruction(code, NOP | target << 25 | high); /* sethi */
    compute(code, OPERATION_OR, high ? target : G0, IMMEDIATE | (value - (high << LOW_BITS)), target);
}

static void load_address(byte_vector *code, uint32_t target, uint32_t offset)
{
    compute(code, OPERATION_OR, G0, O7, O5);
    uint32_t call_offset = code->count;
    append_instruction(code, CALL_PAST_DELAY_SLOT);
    load_number(code, target, call_offset - offset);
    compute(code, OPERATION_SUB, O7, target, target);
    compute(code, OPERATION_OR, G0, O5, O7);
}

static void append_call(byte_vector *code, uint32_t number, const struct system_call *call, uint32_t trap)
{
    const uint32_t trap_always = 0x91d02000;
    /* A result is in %o0 already. */
    for (uint32_t i = 0; i < MAX_CALL_OPERANDS; i++) {
        /* Here rt_sigaction takes a restorer, which only a handler needs, before the size of the set. */
        uint32_t target = O0 + i + (call->name == CALL_RT_SIGACTION && i == 3);
        if (call->operands[i].kind == OPERAND_NUMBER)
            load_number(code, target, call->operands[i].value);
        else if (call->operands[i].kind == OPERAND_ADDRESS)
            load_address(code, target, call->operands[i].value);
    }
    load_number(code, G1, number);
    append_instruction(code, trap_always | trap);
}

static void append_call_64(byte_vector *code, uint32_t number, const struct system_call *call)
{
    append_call(code, number, call, TRAP_64);
}

static void append_call_32(byte_vector *code, uint32_t number, const struct system_call *call)
{
    append_call(code, number, call, TRAP_32);
}

#define COMMON_PROPERTIES \
    .numbers = { [CALL_WRITE] = 4, \
                 [CALL_RT_SIGPROCMASK] = 103, \
                 [CALL_RT_SIGACTION] = 102, \
                 [CALL_GETTID] = 143, \
                 [CALL_TKILL] = 187 }, \
    .unblock = 2, .function_start = "", .illegal_instruction = { 0 }

const struct system_calls sparc64_system_calls = { COMMON_PROPERTIES, .append = append_call_64 };
const struct system_calls sparc32_system_calls = { COMMON_PROPERTIES, .append = append_call_32 };
