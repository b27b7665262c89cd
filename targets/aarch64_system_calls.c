#include "targets/aarch64_instructions.h"
#include "targets/system_calls.h"

enum {
    NUMBER_REGISTER = 8,
    SCRATCH_REGISTER = 9,
};

#define SUPERVISOR_CALL 0xd4000001U /* svc #0 */

static void append_instruction(byte_vector *code, uint32_t instruction)
{
    a64_store(EXTEND(code, A64_SIZE), instruction);
}

static void load_number(byte_vector *code, uint32_t target, uint32_t value)
{
    append_instruction(code, A64_MOVZ | a64_imm16(value) | target);
    if (value >> 16)
        append_instruction(code, A64_MOVK | A64_SECOND_HALFWORD | a64_imm16(value >> 16) | target);
}

/* ADR alone would reach back only 1 MiB. */
static void load_address(byte_vector *code, uint32_t target, uint32_t offset)
{
    uint32_t distance = code->count - offset;
    append_instruction(code, A64_ADR | target);
    load_number(code, SCRATCH_REGISTER, distance);
    append_instruction(code, a64_with_registers(A64_SUB_REGISTER, target, target) | SCRATCH_REGISTER << 16);
}

static void append_call(byte_vector *code, uint32_t number, const struct system_call *call)
{
    load_successive_operands(code, call, 0, load_number, load_address);
    load_number(code, NUMBER_REGISTER, number);
    append_instruction(code, SUPERVISOR_CALL);
}

const struct system_calls aarch64_system_calls = {
    .numbers = GENERIC_CALL_NUMBERS,
    .unblock = 1,
    .function_start = "\x5f\x24\x03\xd5", /* bti c */
    .illegal_instruction = { 0 },
    .append = append_call,
};
