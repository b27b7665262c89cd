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

static void load_number(byte_vector *code, uint32_t target, uint32_t value)
{
    load_value(code, RV_LUI, target, value);
}

static void load_address(byte_vector *code, uint32_t target, uint32_t offset)
{
    load_value(code, RV_AUIPC, target, offset - code->count);
}

static void append_call(byte_vector *code, uint32_t number, const struct system_call *call)
{
    load_successive_operands(code, call, RV_A0, load_number, load_address);
    append_instruction(code, rv_i_type(RV_ADDI, RV_A7, RV_ZERO, number));
    append_instruction(code, RV_ECALL);
}

const struct system_calls riscv_system_calls = {
    .numbers = GENERIC_CALL_NUMBERS,
    .unblock = 1,
    .function_start = "",
    .illegal_instruction = { 0 },
    .append = append_call,
};
