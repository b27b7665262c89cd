/* Unwind information for the PLT, so that profilers and signal handlers can walk the stack from within it. */
#include "targets/x86_frames.h"

/* From DWARF 5, sections 7.24 and 7.7.1. */
enum {
    CFA_ADVANCE_4 = 0x04,
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_OFFSET = 0x0e,
    CFA_DEFINE_EXPRESSION = 0x0f,
    CFA_ADVANCE = 0x40,
    CFA_SAVED_AT = 0x80,
    OP_AND = 0x1a,
    OP_PLUS = 0x22,
    OP_SHIFT_LEFT = 0x24,
    OP_AT_LEAST = 0x2a,
    OP_LITERAL = 0x30,
    OP_REGISTER_PLUS = 0x70,
};

static void append(byte_vector *program, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        PUSH(program, bytes[i]);
}

#define APPEND(program, ...) \
    append(program, (const uint8_t[]){ __VA_ARGS__ }, sizeof((const uint8_t[]){ __VA_ARGS__ }))

static void advance(byte_vector *program, uint32_t entries)
{
    uint8_t instruction[5] = { CFA_ADVANCE_4 };
    store(instruction + 1, 4, false, (uint64_t)entries * X86_PLT_ENTRY_SIZE);
    append(program, instruction, sizeof instruction);
}

/* One rule for any number of entries: the stack holds one more word wherever the offset within the entry
 * is `offset` or more. */
static void push_from(byte_vector *program, struct x86_registers registers, uint8_t offset)
{
    /* clang-format off */
    const uint8_t expression[] = {
        OP_REGISTER_PLUS + registers.stack_pointer, registers.word_size,
        OP_REGISTER_PLUS + registers.instruction_pointer, 0,
        OP_LITERAL + X86_PLT_ENTRY_SIZE - 1, OP_AND,
        OP_LITERAL + offset, OP_AT_LEAST,
        OP_LITERAL + log2_ceiling(registers.word_size), OP_SHIFT_LEFT,
        OP_PLUS,
    };
    /* clang-format on */
    APPEND(program, CFA_DEFINE_EXPRESSION, sizeof expression);
    append(program, expression, sizeof expression);
}

struct plt_frames x86_plt_frames(const struct plt *plt, struct x86_registers registers)
{
    const uint8_t push_size = 5;
    const uint8_t indirect_size = 6; /* Of a push or jump with a slot as its operand. */
    const uint8_t word = registers.word_size;
    const bool is_split = x86_tracks_branches(plt);
    struct plt_frames frames = { .return_address_column = registers.instruction_pointer };
    APPEND(&frames.initial, CFA_DEFINE, registers.stack_pointer, word,
           CFA_SAVED_AT + registers.instruction_pointer, 1);

    /* The header starts with an entry's word on the stack, and pushes another. */
    if (plt->is_dynamic)
        APPEND(&frames.first, CFA_DEFINE_OFFSET, 2 * word, CFA_ADVANCE + indirect_size, CFA_DEFINE_OFFSET,
               3 * word, CFA_ADVANCE + X86_PLT_ENTRY_SIZE - indirect_size);
    const uint8_t after_push = (is_split ? X86_ENDBR_SIZE : indirect_size) + push_size;
    push_from(&frames.first, registers, after_push);

    const uint32_t header_size = plt->is_dynamic ? X86_PLT_ENTRY_SIZE : 0;
    if (header_size)
        PUSH(&frames.stretches,
             (struct plt_stretch){ .size = header_size, .depth = 2 * word, .after_push = indirect_size });
    PUSH(&frames.stretches, (struct plt_stretch){ .offset = header_size,
                                                  .entry_size = X86_PLT_ENTRY_SIZE,
                                                  .depth = word,
                                                  .after_push = after_push });
    PUSH(&frames.stretches, (struct plt_stretch){ .is_in_second = true, .depth = word });
    return frames;
}

void x86_describe_stack_jump(struct plt_frames *frames, const struct plt *plt, struct x86_registers registers)
{
    const uint8_t word = registers.word_size;
    advance(&frames->first, plt->count);
    APPEND(&frames->first, CFA_DEFINE, registers.stack_pointer, 2 * word, CFA_ADVANCE + 1, CFA_DEFINE_OFFSET,
           3 * word, CFA_ADVANCE + X86_PLT_ENTRY_SIZE - 2, CFA_DEFINE_OFFSET, 2 * word);
}
