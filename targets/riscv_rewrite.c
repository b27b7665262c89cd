/* The psABI relaxes no TLS model but descriptors. Each form leaves the variable's TPOFF in a0:
 *
 *     descriptor                              initial exec                       local exec
 *  1: auipc x, %tlsdesc_hi(v)                 auipc x, %tls_ie_pcrel_hi(v)       lui  x, %tprel_hi(v)
 *     ld    y, %tlsdesc_load_lo(1b)(x)        nop                                nop
 *     addi  a0, x, %tlsdesc_add_lo(1b)        ld    a0, %pcrel_lo(1b)(x)         addi a0, x, %tprel_lo(v)
 *     jalr  t0, y, %tlsdesc_call(1b)          nop                                nop
 *
 * Other instructions may lie between these, and the middle two may come in either order. riscv_short_forms.c
 * then removes the no-ops. */
#include "targets/riscv_rewrite.h"

#include "targets/riscv_relocations.h"

static void replace(const struct code_site *site, uint32_t instruction, uint32_t type, struct fixup *fixup)
{
    if (site->output)
        rv_store(site->output + site->relocation->offset, instruction);
    fixup->howto = &riscv_howtos[type];
}

bool riscv_relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    if (relaxation == RELAX_NOTHING)
        return true;
    uint32_t instruction = rv_instruction_at(site, 0);
    uint32_t operation = instruction & RV_I_OPERATION;
    bool is_local = relaxation == RELAX_TO_LOCAL_EXEC;
    switch (fixup->howto->type) {
    case R_RISCV_TLSDESC_HI20:
        if ((instruction & RV_OPCODE) != RV_AUIPC)
            return false;
        replace(site, rv_u_type(is_local ? RV_LUI : RV_AUIPC, rv_rd(instruction), 0),
                is_local ? R_RISCV_TPREL_HI20 : R_RISCV_TLS_GOT_HI20, fixup);
        return true;
    case R_RISCV_TLSDESC_ADD_LO12:
        if (operation != RV_ADDI)
            return false;
        operation = is_local ? RV_ADDI : rv_word_load(site->word_size);
        replace(site, rv_i_type(operation, rv_rd(instruction), rv_rs1(instruction), 0),
                is_local ? R_RISCV_TPREL_LO12_I : R_RISCV_PCREL_LO12_I, fixup);
        return true;
    default:
        if (operation
            != (fixup->howto->type == R_RISCV_TLSDESC_CALL ? RV_JALR : rv_word_load(site->word_size)))
            return false;
        replace(site, RV_NOP, R_RISCV_NONE, fixup);
        return true;
    }
}

/* An AUIPC becomes a LUI, which gives null wherever the code is. */
void riscv_resolve_to_null(const struct code_site *site, struct fixup *fixup)
{
    uint32_t instruction = rv_instruction_at(site, 0);
    if (fixup->howto->type == R_RISCV_PCREL_HI20 && (instruction & RV_OPCODE) == RV_AUIPC)
        replace(site, rv_u_type(RV_LUI, rv_rd(instruction), 0), R_RISCV_HI20, fixup);
}
