#include "targets/aarch64_rewrite.h"

#include "targets/aarch64_relocations.h"
#include "targets/aarch64_tls.h"

/* "adrp x0, :got:v; ldr x1, [x0, :got_lo12:v]" becomes "adrp x0, v; add x1, x0, :lo12:v". Compilers part the
 * two, share them and jump between them, so each is rewritten alone. A load that cannot be, such as one into
 * a vector register, asks for the slot, and the core then has no load of that slot relaxed. */
static void relax_got_load(const struct code_site *site, struct fixup *fixup)
{
    uint32_t instruction = a64_instruction_at(site, 0);
    if (fixup->howto->type == R_AARCH64_ADR_GOT_PAGE) {
        fixup->howto = &aarch64_howtos[R_AARCH64_ADR_PREL_PG_HI21];
    } else if (a64_matches(instruction, A64_LDR_IMMEDIATE, A64_IMM12 | A64_RN | A64_RD)
               && a64_rd(instruction) != A64_ZERO_REGISTER) {
        a64_replace(site, 0, A64_ADD_IMMEDIATE | (instruction & (A64_RN | A64_RD)));
        fixup->howto = &aarch64_howtos[R_AARCH64_ADD_ABS_LO12_NC];
    }
}

/* The psABI takes an undefined weak symbol to be at the place of a distance, which leaves the addend. */
static const struct howto addends_alone[] = {
    VARIANT(R_AARCH64_PREL64, TERM_SYMBOL, FROM_ZERO, 8, TRUNCATED),
    VARIANT(R_AARCH64_PREL32, TERM_SYMBOL, FROM_ZERO, 4, SIGNED(32)),
    VARIANT(R_AARCH64_PREL16, TERM_SYMBOL, FROM_ZERO, 2, SIGNED(16)),
    VARIANT(R_AARCH64_PLT32, TERM_SYMBOL, FROM_ZERO, 4, SIGNED(32)),
    VARIANT(R_AARCH64_LD_PREL_LO19, TERM_SYMBOL, FROM_ZERO, IN_LITERAL_LOAD),
    VARIANT(R_AARCH64_ADR_PREL_LO21, TERM_SYMBOL, FROM_ZERO, IN_ADR),
    VARIANT(R_AARCH64_ADR_PREL_PG_HI21, TERM_SYMBOL, FROM_ZERO, IN_ADRP(SIGNED(21))),
    VARIANT(R_AARCH64_ADR_PREL_PG_HI21_NC, TERM_SYMBOL, FROM_ZERO, IN_ADRP(TRUNCATED)),
};

/* An ADR or ADRP becomes a MOVZ, so that the code gets null and not an address near itself. */
static bool load_null(const struct code_site *site, struct fixup *fixup)
{
    uint32_t instruction = a64_instruction_at(site, 0);
    bool counts_pages = fixup->howto->origin == FROM_PAGE;
    if ((!counts_pages && fixup->howto->type != R_AARCH64_ADR_PREL_LO21)
        || (uint64_t)fixup->addend > UINT16_MAX
        || !a64_matches(instruction, counts_pages ? A64_ADRP : A64_ADR, A64_IMM21 | A64_RD))
        return false;
    a64_replace(site, 0, A64_MOVZ | a64_rd(instruction));
    fixup->howto = &aarch64_howtos[R_AARCH64_MOVW_UABS_G0];
    if (counts_pages)
        fixup->addend -= fixup->addend % RELOCATION_PAGE_SIZE;
    return true;
}

void aarch64_resolve_to_null(const struct code_site *site, struct fixup *fixup)
{
    if (load_null(site, fixup))
        return;
    for (size_t i = 0; i < ARRAY_LENGTH(addends_alone); i++) {
        if (addends_alone[i].type == fixup->howto->type)
            fixup->howto = &addends_alone[i];
    }
}

static void skip_branch(const struct code_site *site, struct fixup *fixup)
{
    if (fixup->howto->type == R_AARCH64_PLT32) {
        aarch64_resolve_to_null(site, fixup);
    } else if (code_exists(site, 0, A64_SIZE)) {
        a64_replace(site, 0, A64_NOP);
        fixup->howto = &aarch64_howtos[R_AARCH64_NONE];
    }
}

bool aarch64_relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    switch (relaxation) {
    case RELAX_NOTHING:
    case RELAX_TO_CONSTANT:
        break;
    case RELAX_TO_DIRECT:
        relax_got_load(site, fixup);
        break;
    case RELAX_BRANCH_TO_NULL:
        skip_branch(site, fixup);
        break;
    case RELAX_TO_INITIAL_EXEC:
    case RELAX_TO_LOCAL_EXEC:
        return aarch64_relax_tls(site, relaxation, fixup);
    }
    return true;
}

/* "adrp x0, v; add x0, x0, :lo12:v" becomes "nop; adr x0, v" if v is within 1 MiB. The second instruction
 * then gives the whole address, so code may still jump to it. */
static void shorten_address(uint8_t *code, uint64_t address)
{
    uint32_t page = a64_load(code);
    uint32_t add = a64_load(code + A64_SIZE);
    uint32_t rd = a64_rd(page);
    int64_t distance = a64_read_imm21(page) * RELOCATION_PAGE_SIZE + ((add & A64_IMM12) >> 10)
                       - (int64_t)(address % RELOCATION_PAGE_SIZE) - A64_SIZE;
    if (a64_fits_imm21(distance) && a64_matches(page, A64_ADRP, A64_IMM21 | A64_RD) && rd != A64_ZERO_REGISTER
        && a64_matches(add, a64_with_registers(A64_ADD_IMMEDIATE, rd, rd), A64_IMM12))
        a64_store(a64_store(code, A64_NOP), A64_ADR | a64_imm21(distance) | rd);
}

static bool is_address_pair(const struct elf_relocation *first, const struct elf_relocation *second)
{
    uint32_t type = ELF64_R_TYPE(first->info);
    if (LIKELY(type != R_AARCH64_ADR_PREL_PG_HI21 && type != R_AARCH64_ADR_GOT_PAGE))
        return false;
    uint32_t low_bits =
        type == R_AARCH64_ADR_GOT_PAGE ? R_AARCH64_LD64_GOT_LO12_NC : R_AARCH64_ADD_ABS_LO12_NC;
    return second->info == ELF64_R_INFO(relocation_symbol(first), low_bits)
           && second->offset == first->offset + A64_SIZE && second->addend == first->addend;
}

void aarch64_finish_code(const struct code_site *site)
{
    if (!site->may_relax)
        return;
    for (const struct elf_relocation *next = site->relocation; next + 1 < site->relocations_end; next++) {
        if (is_address_pair(next, next + 1) && range_fits(next->offset, 2 * (uint64_t)A64_SIZE, site->size))
            shorten_address(site->output + next->offset, site->address + next->offset);
    }
}
