#include "targets/riscv_instructions.h"
#include "targets/system_calls.h"

static void append_instruction(byte_vector *code, uint32_t instruction)
{
    rv_store(EXTEND(code, RV_SIZE), instruction);
}

/* With LUI this loads a number, and with AUIPC the address at that distance. */
static void load_value(byte_vector *code, enum rv_operation upper, uint32_t target, uint32_t value)
{
    append_instruction(code, rv_u_type(upper, target, value));
    append_instruction(code, rv_i_type(RV_ADDI, target, target, value));
}

static void append_call(byte_vector *code, uint32_t number, const struct system_call *call)
{
    /* A result is in a0 already. */
    for (uint32_t i = 0; i < MAX_CALL_OPERANDS; i++) {
        if (call->operands[i].kind == OPERAND_NUMBER)
            load_value(code, RV_LUI, RV_A0 + i, call->operands[i].value);
        else if (call->operands[i].kind == OPERAND_ADDRESS)
            load_value(code, RV_AUIPC, RV_A0 + i, call->operands[i].value - code->count);
    }
    append_instruction(code, rv_i_type(RV_ADDI, RV_A7, RV_ZERO, number));
    append_instruction(code, RV_ECALL);
}

const struct system_calls riscv_system_calls = {
    .numbers = { [CALL_WRITE] = 64,
                 [CALL_RT_SIGPROCMASK] = 135,
                 [CALL_RT_SIGACTION] = 134,
                 [CALL_GETTID] = 178,
                 [CALL_TKILL] = 130 },
    .unblock = 1,
    .function_start = "",
    .illegal_instruction = { 0 },
    .append = append_call,
};
