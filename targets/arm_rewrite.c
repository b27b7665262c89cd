/* Rewrites the code of TLS descriptors and of calls to nothing, and resolves the types that options define.
 *
 * A descriptor's code gets a variable's offset from the thread pointer into r0:
 *
 *     as compiled                          initial exec            local exec
 *         ldr  r0, 2f                      ldr r0, 2f              ldr r0, 2f
 *     1:  bl   x(tlscall)                  ldr r0, [pc, r0]        nop
 *         ...
 *     2:  .word x(tlsdesc) + (. - 1b)      distance to a slot      the offset
 *
 * The addend of the word is odd if the code is Thumb. In place of the call, the code may have the three
 * instructions of the trampoline, each with a marker. */
#include "targets/arm_rewrite.h"

#include "targets/arm_instructions.h"
#include "targets/arm_relocations.h"
#include "targets/rewrite.h"

#define ARM_LDR_R0_PC_R0 0xe79f0000U
#define THUMB_LDR_R0_PC_R0 WIDE_THUMB(0x4478, 0x6800) /* add r0, pc; ldr r0, [r0] */
/* It is one instruction as far as an IT block can tell, and needs no Thumb-2. */
#define THUMB_SKIP_HALFWORD WIDE_THUMB(0xe000, THUMB_NOP)

struct replacement {
    uint32_t bits;
    uint32_t kept; /* The bits of the old instruction that stay. */
};

/* An instruction of the trampoline, with any registers. */
struct descriptor_step {
    uint32_t bits;
    uint32_t registers;
    struct replacement initial_exec;
    struct replacement local_exec;
};

static const struct descriptor_step arm_steps[] = {
    { 0xe08f0000, 0xf00f, { 0, UINT32_MAX }, { ARM_NOP, 0xf00f } },   /* add rX, pc, rY */
    { 0xe5900004, 0xff000, { 0xe5900000, 0xff000 }, { ARM_NOP, 0 } }, /* ldr rX, [rY, #4] */
    { 0xe12fff30, 0xf, { ARM_NOP, 0xf }, { ARM_NOP, 0 } },            /* blx rX */
};

static const struct descriptor_step thumb_steps[] = {
    { 0x4478, 0x87, { 0, UINT16_MAX }, { THUMB_NOP, 0 } }, /* add rX, pc */
    { 0x6840, 0x3f, { 0x6800, 0x3f }, { THUMB_NOP, 0 } },  /* ldr rX, [rY, #4] */
    { 0x4780, 0x78, { 0x4600, 0x78 }, { THUMB_NOP, 0 } },  /* blx rX */
};

static uint32_t instruction_at(const struct code_site *site, int64_t place, unsigned size)
{
    return code_exists(site, place, size)
               ? load(site->input + (site->relocation->offset + place), size, false)
               : 0;
}

/* The relocation then has nothing more to do. */
static bool replace_instruction(const struct code_site *site, struct fixup *fixup, unsigned size,
                                uint32_t instruction)
{
    uint8_t bytes[ARM_SIZE];
    arm_store(bytes, instruction);
    fixup->howto = &arm_howtos[R_ARM_NONE];
    if (!code_exists(site, 0, size))
        return false;
    replace_code(site, 0, bytes, size);
    return true;
}

static bool is_step(const struct descriptor_step *step, uint32_t instruction)
{
    return (instruction & ~step->registers) == step->bits;
}

static bool relax_descriptor_step(const struct code_site *site, enum relaxation relaxation,
                                  struct fixup *fixup, bool is_thumb)
{
    unsigned size = is_thumb ? THUMB_SIZE : ARM_SIZE;
    uint32_t instruction = instruction_at(site, 0, size);
    for (size_t i = 0; relaxation != RELAX_NOTHING && i < ARRAY_LENGTH(arm_steps); i++) {
        const struct descriptor_step *step = is_thumb ? &thumb_steps[i] : &arm_steps[i];
        struct replacement new = relaxation == RELAX_TO_LOCAL_EXEC ? step->local_exec : step->initial_exec;
        if (is_step(step, instruction))
            return replace_instruction(site, fixup, size, new.bits | (instruction & new.kept));
    }
    return relaxation == RELAX_NOTHING;
}

static bool relax_descriptor_call(const struct code_site *site, enum relaxation relaxation,
                                  struct fixup *fixup, bool is_thumb)
{
    fixup->addend = is_thumb ? -THUMB_PC_BIAS : -ARM_PC_BIAS;
    if (relaxation == RELAX_TO_INITIAL_EXEC)
        return replace_instruction(site, fixup, ARM_SIZE, is_thumb ? THUMB_LDR_R0_PC_R0 : ARM_LDR_R0_PC_R0);
    if (relaxation == RELAX_TO_LOCAL_EXEC)
        return replace_instruction(site, fixup, ARM_SIZE, is_thumb ? THUMB_SKIP_HALFWORD : ARM_NOP);
    return true;
}

/* The code adds the word to the program counter, but the trampoline adds it to the return address. */
static bool relax_descriptor_word(const struct code_site *site, enum relaxation relaxation,
                                  struct fixup *fixup)
{
    if (relaxation == RELAX_TO_LOCAL_EXEC) {
        *fixup = (struct fixup){ &arm_howtos[R_ARM_TLS_LE32], fixup->offset, 0, 1 };
        return true;
    }
    bool is_thumb = fixup->addend & THUMB_BIT;
    int64_t distance = fixup->addend - is_thumb;
    bool is_inline = is_thumb ? is_step(&thumb_steps[0], instruction_at(site, -distance, THUMB_SIZE))
                              : is_step(&arm_steps[0], instruction_at(site, -distance, ARM_SIZE));
    if (relaxation == RELAX_TO_INITIAL_EXEC)
        fixup->howto = &arm_howtos[R_ARM_TLS_IE32];
    if (relaxation == RELAX_TO_INITIAL_EXEC || is_inline)
        fixup->addend = distance - (is_thumb ? THUMB_PC_BIAS : ARM_PC_BIAS);
    else
        fixup->addend = distance - ARM_SIZE - is_thumb;
    return code_exists(site, -distance, THUMB_SIZE);
}

/* ARMv4 has no BX. "bx rN" becomes "mov pc, rN". */
static bool replace_bx(const struct code_site *site, struct fixup *fixup)
{
    const uint32_t kept = ARM_CONDITION | 0xf;
    uint32_t instruction = instruction_at(site, 0, ARM_SIZE);
    return (instruction & ~kept) == 0x012fff10
           && replace_instruction(site, fixup, ARM_SIZE, (instruction & kept) | 0x01a0f000);
}

static bool skip_branch(const struct code_site *site, struct fixup *fixup)
{
    if (fixup->howto->size == THUMB_SIZE)
        return replace_instruction(site, fixup, THUMB_SIZE, THUMB_NOP);
    return replace_instruction(site, fixup, ARM_SIZE,
                               fixup->howto->mode == MODE_BRANCH_FROM_ODD ? THUMB_SKIP_HALFWORD : ARM_NOP);
}

static bool relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup,
                  enum target2_meaning usual_target2)
{
    static const uint8_t target2_types[] = { [TARGET2_ABSOLUTE] = R_ARM_ABS32,
                                             [TARGET2_RELATIVE] = R_ARM_REL32,
                                             [TARGET2_GOT_RELATIVE] = R_ARM_GOT_PREL };
    const struct processor_options *options = site->options;
    unsigned type = fixup->howto->type;
    switch (type) {
    case R_ARM_TARGET1:
        fixup->howto = &arm_howtos[options->target1_is_relative ? R_ARM_REL32 : R_ARM_ABS32];
        return true;
    case R_ARM_TARGET2:
        fixup->howto = &arm_howtos[target2_types[options->target2 ? options->target2 : usual_target2]];
        return true;
    case R_ARM_V4BX:
        return !options->replaces_bx || replace_bx(site, fixup);
    case R_ARM_TLS_GOTDESC:
        return relax_descriptor_word(site, relaxation, fixup);
    case R_ARM_TLS_CALL:
    case R_ARM_THM_TLS_CALL:
        return relax_descriptor_call(site, relaxation, fixup, type == R_ARM_THM_TLS_CALL);
    case R_ARM_TLS_DESCSEQ:
    case R_ARM_THM_TLS_DESCSEQ16:
        return relax_descriptor_step(site, relaxation, fixup, type == R_ARM_THM_TLS_DESCSEQ16);
    default:
        return relaxation != RELAX_BRANCH_TO_NULL || skip_branch(site, fixup);
    }
}

bool arm_relax_for_linux(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    return relax(site, relaxation, fixup, TARGET2_GOT_RELATIVE);
}

bool arm_relax_for_bare_metal(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    return relax(site, relaxation, fixup, TARGET2_RELATIVE);
}
