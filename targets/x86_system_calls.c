#include "targets/rewrite.h"
#include "targets/system_calls.h"
#include "targets/x86.h"

enum {
    AX = 0,
    CX = 1,
    DX = 2,
    BX = 3,
    SI = 6,
    DI = 7,
    R10 = 10,
};

enum {
    OPCODE_POP = 0x58,         /* Plus the register. */
    OPCODE_LOAD_NUMBER = 0xb8, /* Likewise. */
    PREFIX_HIGH_REGISTER = 0x41,
    PREFIX_WIDE = 0x48,
    MODRM_REGISTER = 0xc0,
    MODRM_RELATIVE = 0x05,
};

static void append_field(byte_vector *code, uint32_t value)
{
    store(EXTEND(code, FIELD_SIZE), FIELD_SIZE, false, value);
}

static void load_number(byte_vector *code, unsigned target, uint32_t value)
{
    if (target > DI)
        PUSH(code, PREFIX_HIGH_REGISTER);
    PUSH(code, OPCODE_LOAD_NUMBER + target % 8);
    append_field(code, value);
}

static void load_address_64(byte_vector *code, unsigned target, uint32_t offset)
{
    PUSH(code, PREFIX_WIDE | (target / 8) << 2);
    PUSH(code, OPCODE_LEA);
    PUSH(code, MODRM_RELATIVE | (target % 8) << 3);
    append_field(code, offset - (code->count + FIELD_SIZE));
}

static void load_address_32(byte_vector *code, unsigned target, uint32_t offset)
{
    PUSH(code, OPCODE_CALL);
    append_field(code, 0);
    uint32_t return_offset = code->count;
    PUSH(code, OPCODE_POP + target);
    PUSH(code, OPCODE_ADD_IMMEDIATE);
    PUSH(code, MODRM_REGISTER | target);
    append_field(code, offset - return_offset);
}

static void load_operands(byte_vector *code, const struct system_call *call, const uint8_t *registers,
                          void (*load_address)(byte_vector *, unsigned, uint32_t))
{
    for (size_t i = 0; i < MAX_CALL_OPERANDS; i++) {
        struct operand operand = call->operands[i];
        if (operand.kind == OPERAND_NUMBER) {
            load_number(code, registers[i], operand.value);
        } else if (operand.kind == OPERAND_ADDRESS) {
            load_address(code, registers[i], operand.value);
        } else if (operand.kind == OPERAND_LAST_RESULT) {
            PUSH(code, OPCODE_MOV);
            PUSH(code, MODRM_REGISTER | registers[i] << 3 | AX);
        }
    }
}

static void append_call_64(byte_vector *code, uint32_t number, const struct system_call *call)
{
    load_operands(code, call, (const uint8_t[]){ DI, SI, DX, R10 }, load_address_64);
    load_number(code, AX, number);
    append_code(code, CODE("\x0f\x05")); /* syscall */
}

static void append_call_32(byte_vector *code, uint32_t number, const struct system_call *call)
{
    load_operands(code, call, (const uint8_t[]){ BX, CX, DX, SI }, load_address_32);
    load_number(code, AX, number);
    append_code(code, CODE("\xcd\x80")); /* int $0x80 */
}

const struct system_calls x86_64_system_calls = {
    .numbers = { [CALL_WRITE] = 1,
                 [CALL_RT_SIGPROCMASK] = 14,
                 [CALL_RT_SIGACTION] = 13,
                 [CALL_GETTID] = 186,
                 [CALL_TKILL] = 200 },
    .unblock = 1,
    .function_start = "\xf3\x0f\x1e\xfa",              /* endbr64 */
    .illegal_instruction = { 0x0f, 0x0b, 0x0f, 0x0b }, /* ud2 */
    .append = append_call_64,
};

const struct system_calls i386_system_calls = {
    .numbers = { [CALL_WRITE] = 4,
                 [CALL_RT_SIGPROCMASK] = 175,
                 [CALL_RT_SIGACTION] = 174,
                 [CALL_GETTID] = 224,
                 [CALL_TKILL] = 238 },
    .unblock = 1,
    .function_start = "\xf3\x0f\x1e\xfb", /* endbr32 */
    .illegal_instruction = { 0x0f, 0x0b, 0x0f, 0x0b },
    .append = append_call_32,
};
