/* Relaxes SPARC code. Compilers spread the instructions of a sequence about, so each has a relocation of
 * its own and is rewritten alone. */
#include "targets/sparc_rewrite.h"

#include "targets/rewrite.h"
#include "targets/sparc.h"

/* The fields of "operation %first, %second or constant, %result". */
#define CLASS 0xc0000000U
#define RESULT 0x3e000000U
#define OPERATION 0x01f80000U
#define FIRST 0x0007c000U
#define HAS_CONSTANT 0x00002000U
#define SECOND 0x0000001fU

#define CALL 0x40000000U
#define ARITHMETIC 0x80000000U
#define MEMORY 0xc0000000U
#define SETHI_OPCODE 0xc1c00000U
#define SETHI 0x01000000U
#define ADD ARITHMETIC
#define OR 0x80100000U
#define XOR 0x80180000U
#define RESTORE 0x81e80000U
#define LOAD_32 0xc0000000U
#define LOAD_SIGNED_32 0xc0400000U
#define LOAD_64 0xc0580000U
#define ADD_THREAD_POINTER 0x9001c008U /* add %g7, %o0, %o0 */

enum {
    THREAD_POINTER = 7,  /* %g7 */
    RETURN_ADDRESS = 15, /* %o7 */
};

static const struct howto swapped_call =
    VARIANT(R_SPARC_NONE, TERM_NONE, FROM_ZERO, 0, TRUNCATED, .swaps_with_next = true);

static uint32_t field_of(uint32_t instruction, uint32_t field)
{
    return (instruction & field) >> __builtin_ctz(field);
}

static uint32_t with_field(uint32_t instruction, uint32_t field, uint32_t value)
{
    return (instruction & ~field) | value << __builtin_ctz(field);
}

static uint32_t with_operation(uint32_t instruction, uint32_t operation)
{
    return (instruction & ~(CLASS | OPERATION)) | operation;
}

/* An instruction, and the type of the relocation that completes it. */
struct rewritten {
    uint32_t instruction;
    unsigned type;
};

/* sethi and xor make the symbol's offset from the GOT instead of its slot's, and the load becomes an add. */
static struct rewritten to_direct(uint32_t instruction, unsigned type)
{
    if (type == R_SPARC_GOTDATA_OP)
        return (struct rewritten){ with_operation(instruction, ADD), R_SPARC_NONE };
    bool is_high = type == R_SPARC_GOTDATA_OP_HIX22;
    return (struct rewritten){ instruction, is_high ? R_SPARC_GOTDATA_HIX22 : R_SPARC_GOTDATA_LOX10 };
}

static struct rewritten to_initial_exec(uint32_t instruction, unsigned type, unsigned word_size)
{
    switch (type) {
    case R_SPARC_TLS_GD_HI22:
        return (struct rewritten){ instruction, R_SPARC_TLS_IE_HI22 };
    case R_SPARC_TLS_GD_LO10:
        return (struct rewritten){ instruction, R_SPARC_TLS_IE_LO10 };
    case R_SPARC_TLS_GD_ADD:
        return (struct rewritten){ with_operation(instruction, word_size == 8 ? LOAD_64 : LOAD_32),
                                   R_SPARC_NONE };
    default: /* The call. sparc_finish_code moves this behind the delay slot. */
        return (struct rewritten){ ADD_THREAD_POINTER, R_SPARC_NONE };
    }
}

static struct rewritten to_local_exec(uint32_t instruction, unsigned type)
{
    switch (type) {
    case R_SPARC_TLS_GD_HI22:
    case R_SPARC_TLS_IE_HI22:
    case R_SPARC_TLS_LDO_HIX22:
        return (struct rewritten){ instruction, R_SPARC_TLS_LE_HIX22 };
    case R_SPARC_TLS_GD_LO10:
    case R_SPARC_TLS_IE_LO10:
    case R_SPARC_TLS_LDO_LOX10:
        return (struct rewritten){ with_operation(instruction, XOR), R_SPARC_TLS_LE_LOX10 };
    case R_SPARC_TLS_GD_ADD:
    case R_SPARC_TLS_LDO_ADD:
        return (struct rewritten){ with_field(instruction, FIRST, THREAD_POINTER), R_SPARC_NONE };
    case R_SPARC_TLS_IE_LD:
    case R_SPARC_TLS_IE_LDX:
        return (struct rewritten){ OR | (instruction & (RESULT | SECOND)), R_SPARC_NONE }; /* A move. */
    default: /* The calls, and what leads up to the one for the module. */
        return (struct rewritten){ NOP, R_SPARC_NONE };
    }
}

/* Whether the instruction is of the kind that the type marks, as far as a rewrite counts on that. */
static bool is_expected_instruction(uint32_t instruction, unsigned type)
{
    uint32_t operation = instruction & (CLASS | OPERATION);
    bool has_constant = instruction & HAS_CONSTANT;
    switch (type) {
    case R_SPARC_GOTDATA_OP:
    case R_SPARC_TLS_IE_LD:
    case R_SPARC_TLS_IE_LDX:
        return (operation == LOAD_32 || operation == LOAD_SIGNED_32 || operation == LOAD_64) && !has_constant;
    case R_SPARC_TLS_GD_ADD:
    case R_SPARC_TLS_LDM_ADD:
        return operation == ADD && !has_constant;
    case R_SPARC_TLS_LDO_ADD: /* An addition, or a load or store that adds two registers. */
        return (operation == ADD || (instruction & CLASS) == MEMORY) && !has_constant;
    case R_SPARC_TLS_GD_LO10:
    case R_SPARC_TLS_LDM_LO10:
    case R_SPARC_TLS_LDO_LOX10:
    case R_SPARC_TLS_IE_LO10:
        return (operation == ADD || operation == OR || operation == XOR) && has_constant;
    case R_SPARC_TLS_GD_CALL:
    case R_SPARC_TLS_LDM_CALL:
        return (instruction & CLASS) == CALL;
    case R_SPARC_TLS_LDM_HI22:
        return (instruction & SETHI_OPCODE) == SETHI;
    default: /* Only the field changes. */
        return true;
    }
}

/* The loader would not know that an instruction which it has to relocate has moved. */
static bool can_move_delay_slot(const struct code_site *site)
{
    if (!site->is_code || !code_exists(site, INSTRUCTION_SIZE, INSTRUCTION_SIZE))
        return false;
    if (!site->position_independent || !next_relocation_is_at(site, INSTRUCTION_SIZE))
        return true;
    const struct howto *delayed = sparc_howto(site->relocation + 1);
    return delayed->term != TERM_SYMBOL || !delayed->loaders;
}

/* The loader writes an ordinary pointer with one store, which traps unless it is aligned. */
static void allow_for_alignment(const struct code_site *site, struct fixup *fixup)
{
    if ((fixup->offset | site->alignment) % fixup->howto->size != 0)
        fixup->howto = &sparc_howtos[fixup->howto->size == 8 ? R_SPARC_UA64 : R_SPARC_UA32];
}

bool sparc_relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    unsigned type = fixup->howto->type;
    if (fixup->howto->sequence == SEQUENCE_POINTER)
        allow_for_alignment(site, fixup);
    /* A slot holds a symbol's address, and nothing added to it. Yet the assembler writes local labels in this
     * sequence as a section and an offset, counting on the relaxation. */
    if (fixup->howto->sequence == SEQUENCE_GOT_LOAD && fixup->addend != 0)
        relaxation = RELAX_TO_DIRECT;
    if (relaxation == RELAX_NOTHING)
        return fixup->howto->term != TERM_GOT_SLOT || fixup->addend == 0;
    if (!code_exists(site, 0, INSTRUCTION_SIZE))
        return false;
    if (relaxation == RELAX_TO_INITIAL_EXEC && type == R_SPARC_TLS_GD_CALL && !can_move_delay_slot(site))
        return false;

    uint32_t instruction = read_instruction(site->input + fixup->offset);
    if (!is_expected_instruction(instruction, type))
        return false;
    struct rewritten rewritten;
    if (relaxation == RELAX_TO_DIRECT)
        rewritten = to_direct(instruction, type);
    else if (relaxation == RELAX_TO_INITIAL_EXEC)
        rewritten = to_initial_exec(instruction, type, site->word_size);
    else
        rewritten = to_local_exec(instruction, type);
    if (site->output)
        write_instruction(site->output + fixup->offset, rewritten.instruction);
    bool moves_delay_slot = relaxation == RELAX_TO_INITIAL_EXEC && type == R_SPARC_TLS_GD_CALL;
    fixup->howto = moves_delay_slot ? &swapped_call : &sparc_howtos[rewritten.type];
    return true;
}

/* Whether a call with this in its delay slot is a tail call: the return address is lost, unread. */
static bool discards_return_address(uint32_t instruction)
{
    const uint32_t beyond_simple_arithmetic = 0x28;
    if ((instruction & CLASS) != ARITHMETIC || field_of(instruction, FIRST) == RETURN_ADDRESS
        || (!(instruction & HAS_CONSTANT) && field_of(instruction, SECOND) == RETURN_ADDRESS))
        return false;
    if ((instruction & (CLASS | OPERATION)) == RESTORE)
        return true;
    return !(field_of(instruction, OPERATION) & beyond_simple_arithmetic)
           && field_of(instruction, RESULT) == RETURN_ADDRESS;
}

/* A branch does the same as a tail call, and does not upset the processor's prediction of returns. */
static void shorten_tail_call(uint8_t *code, bool is_v9)
{
    uint32_t call = read_instruction(code);
    if ((call & CLASS) != CALL || !discards_return_address(read_instruction(code + INSTRUCTION_SIZE)))
        return;
    int64_t instructions = sign_extend(call, 30);
    if (is_v9 && instructions == sign_extend(call, 19))
        write_instruction(code, PREDICTED_BRANCH | branch_field(instructions * INSTRUCTION_SIZE, 19));
    else if (instructions == sign_extend(call, 22))
        write_instruction(code, BRANCH | branch_field(instructions * INSTRUCTION_SIZE, 22));
}

/* The delay slot ran before the function did, and may be what sets its argument. */
static void move_behind_delay_slot(uint8_t *code)
{
    uint32_t delayed = read_instruction(code + INSTRUCTION_SIZE);
    write_instruction(write_instruction(code, delayed), ADD_THREAD_POINTER);
}

void sparc_finish_code(const struct code_site *site)
{
    for (const struct elf_relocation *next = site->relocation; next < site->relocations_end; next++) {
        unsigned type = sparc_howto(next)->type;
        if (!range_fits(next->offset, (uint64_t)2 * INSTRUCTION_SIZE, site->size))
            continue;
        uint8_t *code = site->output + next->offset;
        if (site->may_relax && (type == R_SPARC_WDISP30 || type == R_SPARC_WPLT30))
            shorten_tail_call(code, site->word_size == 8);
        else if (type == R_SPARC_TLS_GD_CALL && read_instruction(code) == ADD_THREAD_POINTER)
            move_behind_delay_slot(code);
    }
}
