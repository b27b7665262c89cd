/* Each relaxed sequence starts by putting the variable's TPOFF in x0. In the small code model:
 *
 *     descriptor                         initial exec                       local exec
 *     adrp x0, :tlsdesc:v                adrp x0, :gottprel:v               movz x0, :tprel_g1:v
 *     ldr  x1, [x0, :tlsdesc_lo12:v]     ldr  x0, [x0, :gottprel_lo12:v]    movk x0, :tprel_g0_nc:v
 *     add  x0, x0, :tlsdesc_lo12:v       nop                                nop
 *     blr  x1                            nop                                nop
 *
 * That is all that a descriptor returns. The traditional dialect wants the address, and leaves room for it:
 *
 *     adrp x0, :tlsgd:v                  as above
 *     add  x0, x0, :tlsgd_lo12:v         as above
 *     bl   __tls_get_addr                mrs  x1, tpidr_el0
 *     nop                                add  x0, x0, x1
 *
 * Local dynamic is the same with the TPOFF of the block's start, so the DTPOFFs that code adds stay right. */
#include "targets/aarch64_tls.h"

#include "targets/aarch64_relocations.h"

#define MOVZ_HIGH (A64_MOVZ | A64_SECOND_HALFWORD)

/* No type means the start of the block, so --emit-relocs shows none. */
#define BLOCK_START(...) \
    NAMED_HOWTO("local dynamic TLS", R_AARCH64_NONE, TERM_BLOCK_TPOFF, FROM_ZERO, __VA_ARGS__)

static const struct howto block_start = BLOCK_START(IN_MOVE(0, UNSIGNED(16)));
static const struct howto block_start_high = BLOCK_START(IN_MOVE(1, UNSIGNED(16)));
static const struct howto block_start_low = BLOCK_START(IN_MOVE(0, TRUNCATED));

/* An instruction, and the type that completes it. */
struct replacement {
    uint32_t instruction;
    uint16_t type;
};

/* What becomes of one relocated instruction. */
struct step {
    uint32_t pattern;
    uint32_t operands; /* The bits that may differ from the pattern. */
    struct replacement initial_exec;
    struct replacement local_exec;
};

/* clang-format off */
#define NOTHING     { A64_NOP,           R_AARCH64_NONE }
#define TPOFF_HIGH  { MOVZ_HIGH,         R_AARCH64_TLSLE_MOVW_TPREL_G1 }
#define TPOFF_LOW   { A64_MOVK,          R_AARCH64_TLSLE_MOVW_TPREL_G0_NC }
#define SLOT_NEARBY { A64_LDR_LITERAL,   R_AARCH64_TLSIE_LD_GOTTPREL_PREL19 }
#define SLOT_PAGE   { A64_ADRP,          R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21 }
#define SLOT_LOAD   { A64_LDR_IMMEDIATE, R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC }
#define SLOT_HIGH   { MOVZ_HIGH,         R_AARCH64_TLSIE_MOVW_GOTTPREL_G1 }
#define SLOT_LOW    { A64_MOVK,          R_AARCH64_TLSIE_MOVW_GOTTPREL_G0_NC }

#define DESCRIPTOR(type) [R_AARCH64_TLSDESC_##type - R_AARCH64_TLSDESC_LD_PREL19]

static const struct step descriptor_steps[] = {
    DESCRIPTOR(LD_PREL19)  = { A64_LDR_LITERAL,   A64_IMM19 | A64_RD,       SLOT_NEARBY, TPOFF_HIGH },
    DESCRIPTOR(ADR_PREL21) = { A64_ADR,           A64_IMM21,                NOTHING,     TPOFF_LOW },
    DESCRIPTOR(ADR_PAGE21) = { A64_ADRP,          A64_IMM21,                SLOT_PAGE,   TPOFF_HIGH },
    DESCRIPTOR(LD64_LO12)  = { A64_LDR_IMMEDIATE, A64_IMM12 | A64_RD,       SLOT_LOAD,   TPOFF_LOW },
    DESCRIPTOR(ADD_LO12)   = { A64_ADD_IMMEDIATE, A64_IMM12,                NOTHING,     NOTHING },
    DESCRIPTOR(OFF_G1)     = { MOVZ_HIGH,         A64_IMM16,                SLOT_HIGH,   TPOFF_HIGH },
    DESCRIPTOR(OFF_G0_NC)  = { A64_MOVK,          A64_IMM16,                SLOT_LOW,    TPOFF_LOW },
    DESCRIPTOR(LDR)        = { A64_LDR_REGISTER,  A64_RN | A64_RD,          NOTHING,     NOTHING },
    DESCRIPTOR(ADD)        = { A64_ADD_REGISTER,  A64_RN,                   NOTHING,     NOTHING },
    DESCRIPTOR(CALL)       = { A64_BLR,           A64_RN,                   NOTHING,     NOTHING },
};

/* The instructions before "bl __tls_get_addr; nop". */
struct call_form {
    int length;
    int relocated; /* How many of them have a relocation. */
    struct step steps[3];
};

/* Three instructions have no room for a constant TPOFF, so it comes from the GOT. */
static const struct call_form tiny_call = { 1, 1, {
    { A64_ADR, A64_IMM21, SLOT_NEARBY, SLOT_NEARBY },
} };
static const struct call_form small_call = { 2, 2, {
    { A64_ADRP,          A64_IMM21, SLOT_PAGE, TPOFF_HIGH },
    { A64_ADD_IMMEDIATE, A64_IMM12, SLOT_LOAD, TPOFF_LOW },
} };
static const struct call_form large_call = { 3, 2, {
    { MOVZ_HIGH,        A64_IMM16, SLOT_HIGH, TPOFF_HIGH },
    { A64_MOVK,         A64_IMM16, SLOT_LOW,  TPOFF_LOW },
    { A64_ADD_REGISTER, A64_RN,    NOTHING,   NOTHING },
} };
/* clang-format on */

static bool is_step(const struct code_site *site, int index, const struct step *step)
{
    return a64_matches(a64_instruction_at(site, index), step->pattern, step->operands);
}

static void take_step(const struct code_site *site, const struct step *step, enum relaxation relaxation,
                      struct fixup *fixup)
{
    struct replacement replacement =
        relaxation == RELAX_TO_LOCAL_EXEC ? step->local_exec : step->initial_exec;
    a64_replace(site, 0, replacement.instruction);
    fixup->howto = &aarch64_howtos[replacement.type];
}

/* In the large code model, x0 has the slot's offset, and the instruction's base register the GOT's address.
 */
static void load_from_got_register(const struct code_site *site, int index, enum relaxation relaxation)
{
    uint32_t load = a64_with_registers(A64_LDR_REGISTER, 0, a64_rn(a64_instruction_at(site, index)));
    a64_replace(site, index, relaxation == RELAX_TO_INITIAL_EXEC ? load : A64_NOP);
}

static bool relax_descriptor(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    unsigned type = fixup->howto->type;
    const struct step *step = &descriptor_steps[type - R_AARCH64_TLSDESC_LD_PREL19];
    if (!is_step(site, 0, step))
        return false;
    /* As compiled, these two would work in either order, but a MOVZ must come before its MOVK. */
    if (type == R_AARCH64_TLSDESC_ADR_PREL21 && !is_step(site, -1, step - 1))
        return false;
    take_step(site, step, relaxation, fixup);
    if (type == R_AARCH64_TLSDESC_LDR)
        load_from_got_register(site, 0, relaxation);
    return true;
}

/* `first` is where the sequence would start, counted from the relocated instruction. */
static bool is_whole_call(const struct code_site *site, const struct call_form *form, int first)
{
    for (int i = 0; i < form->length; i++) {
        if (!is_step(site, first + i, &form->steps[i]))
            return false;
    }
    return a64_matches(a64_instruction_at(site, first + form->length), A64_BL, A64_IMM26)
           && a64_instruction_at(site, first + form->length + 1) == A64_NOP;
}

static void use_block_start(const struct code_site *site, const struct call_form *form, int position,
                            struct fixup *fixup)
{
    if (form == &tiny_call) {
        a64_replace(site, 0, A64_MOVZ);
        fixup->howto = &block_start;
    } else {
        fixup->howto = position == 0 ? &block_start_high : &block_start_low;
    }
}

/* The relocated instruction is at `position` in the form. */
static bool relax_call(const struct code_site *site, const struct call_form *form, int position,
                       enum relaxation relaxation, struct fixup *fixup)
{
    const uint32_t x1 = 1;
    if (!is_whole_call(site, form, -position))
        return true; /* The call still works as it stands. */
    bool is_local_dynamic = fixup->howto->term == TERM_TLSLD;
    take_step(site, &form->steps[position], relaxation, fixup);
    if (is_local_dynamic)
        use_block_start(site, form, position, fixup);
    if (position + 1 < form->relocated)
        return true;

    int call = form->length - position;
    if (!next_relocation_is_at(site, (int64_t)call * A64_SIZE))
        return false;
    if (form == &large_call)
        load_from_got_register(site, call - 1, relaxation);
    a64_replace(site, call, A64_MRS_TPIDR_EL0 | x1);
    a64_replace(site, call + 1, A64_ADD_REGISTER | x1 << 16);
    fixup->consumed = 2;
    return true;
}

/* A load that this leaves alone asks for the slot, and the core then has no load of that slot relaxed. */
static void relax_initial_exec(const struct code_site *site, struct fixup *fixup)
{
    uint32_t instruction = a64_instruction_at(site, 0);
    if (fixup->howto->type == R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21) {
        if (!a64_matches(instruction, A64_ADRP, A64_IMM21 | A64_RD))
            return;
        a64_replace(site, 0, MOVZ_HIGH | a64_rd(instruction));
        fixup->howto = &aarch64_howtos[R_AARCH64_TLSLE_MOVW_TPREL_G1];
    } else if (a64_matches(instruction, A64_LDR_IMMEDIATE, A64_IMM12 | A64_RN | A64_RD)
               && a64_rd(instruction) == a64_rn(instruction)) {
        a64_replace(site, 0, A64_MOVK | a64_rd(instruction));
        fixup->howto = &aarch64_howtos[R_AARCH64_TLSLE_MOVW_TPREL_G0_NC];
    }
}

bool aarch64_relax_tls(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    switch (fixup->howto->type) {
    case R_AARCH64_TLSGD_ADR_PREL21:
    case R_AARCH64_TLSLD_ADR_PREL21:
        return relax_call(site, &tiny_call, 0, relaxation, fixup);
    case R_AARCH64_TLSGD_ADR_PAGE21:
    case R_AARCH64_TLSLD_ADR_PAGE21:
        return relax_call(site, &small_call, 0, relaxation, fixup);
    case R_AARCH64_TLSGD_ADD_LO12_NC:
    case R_AARCH64_TLSLD_ADD_LO12_NC:
        return relax_call(site, &small_call, 1, relaxation, fixup);
    case R_AARCH64_TLSGD_MOVW_G1:
    case R_AARCH64_TLSLD_MOVW_G1:
        return relax_call(site, &large_call, 0, relaxation, fixup);
    case R_AARCH64_TLSGD_MOVW_G0_NC:
    case R_AARCH64_TLSLD_MOVW_G0_NC:
        return relax_call(site, &large_call, 1, relaxation, fixup);
    case R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21:
    case R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC:
        relax_initial_exec(site, fixup);
        return true;
    default:
        return relax_descriptor(site, relaxation, fixup);
    }
}
