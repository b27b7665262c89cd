/* The code is ARM, not Thumb, since every processor that runs Linux with libraries has that. */
#include "targets/arm_instructions.h"
#include "targets/system_calls.h"

enum {
    NUMBER_REGISTER = 7,
    PC = 15,
};

#define ARM_MOV_IMMEDIATE 0xe3a00000U
#define ARM_ADD_IMMEDIATE 0xe2800000U
#define ARM_SUB_IMMEDIATE 0xe2400000U
#define SUPERVISOR_CALL 0xef000000U

static void append_instruction(byte_vector *code, uint32_t opcode, uint32_t target, uint32_t source,
                               uint32_t immediate)
{
    arm_store(EXTEND(code, ARM_SIZE), opcode | source << 16 | target << 12 | immediate);
}

/* An immediate is one byte, rotated. The lowest byte of the value is dealt with already. */
static void apply_upper_bytes(byte_vector *code, uint32_t opcode, uint32_t target, uint32_t value)
{
    for (unsigned shift = 8; shift < 32; shift += 8) {
        if (value >> shift & 0xff)
            append_instruction(code, opcode, target, target, (32 - shift) / 2 << 8 | (value >> shift & 0xff));
    }
}

static void load_number(byte_vector *code, uint32_t target, uint32_t value)
{
    append_instruction(code, ARM_MOV_IMMEDIATE, target, 0, value & 0xff);
    apply_upper_bytes(code, ARM_ADD_IMMEDIATE, target, value);
}

static void load_address(byte_vector *code, uint32_t target, uint32_t offset)
{
    uint32_t distance = code->count + ARM_PC_BIAS - offset;
    append_instruction(code, ARM_SUB_IMMEDIATE, target, PC, distance & 0xff);
    apply_upper_bytes(code, ARM_SUB_IMMEDIATE, target, distance);
}

static void append_call(byte_vector *code, uint32_t number, const struct system_call *call)
{
    load_successive_operands(code, call, 0, load_number, load_address);
    load_number(code, NUMBER_REGISTER, number);
    append_instruction(code, SUPERVISOR_CALL, 0, 0, 0);
}

const struct system_calls arm_system_calls = {
    .numbers = { [CALL_WRITE] = 4,
                 [CALL_RT_SIGPROCMASK] = 175,
                 [CALL_RT_SIGACTION] = 174,
                 [CALL_GETTID] = 224,
                 [CALL_TKILL] = 238 },
    .unblock = 1,
    .function_start = "",
    .illegal_instruction = { 0xf0, 0x00, 0xf0, 0xe7 }, /* udf #0 */
    .append = append_call,
};
