/* Compilers write each call and each address in a form that reaches 2 GiB, and mark it with R_RISCV_RELAX.
 *
 *     as compiled                      becomes                  if
 *     auipc ra, ...; jalr ra, ...      c.j or c.jal             it is within 2 KiB; only RV32 has c.jal
 *                                      jal                      it is within 1 MiB
 *                                      jalr ra, f(zero)         it is within 2 KiB of address zero
 *     lui or auipc a0; lw a1, ...(a0)  lw a1, x(zero)           likewise
 *                                      lw a1, ...(gp)           it is within 2 KiB of the global pointer
 *     lui a0                           c.lui a0                 it is within 128 KiB of address zero
 *     lui a0; add a0, a0, tp; lw ...   lw a1, ...(tp)           it is within 2 KiB of the thread pointer
 */
#include "targets/riscv_short_forms.h"

#include "targets/riscv_relocations.h"

static uint32_t link_register(const uint8_t *call)
{
    return rv_rd(rv_load(call + RV_SIZE));
}

static void make_compressed_jump(uint8_t *code)
{
    rv_store_compressed(code, link_register(code) == RV_ZERO ? RV_C_J : RV_C_JAL);
}

static void make_jump(uint8_t *code)
{
    rv_store(code, rv_u_type(RV_JAL, link_register(code), 0));
}

static void make_jump_from_zero(uint8_t *code)
{
    rv_store(code, rv_i_type(RV_JALR, link_register(code), RV_ZERO, 0));
}

static void make_compressed_lui(uint8_t *code)
{
    rv_store_compressed(code, RV_C_LUI | (rv_load(code) & RV_RD));
}

static void make_lui(uint8_t *code)
{
    rv_store(code, RV_LUI | (rv_load(code) & RV_RD));
}

static void set_base(uint8_t *code, enum rv_register base)
{
    rv_store(code, (rv_load(code) & ~RV_RS1) | rv_i_type(0, 0, base, 0));
}

static void base_on_zero(uint8_t *code)
{
    set_base(code, RV_ZERO);
}

static void base_on_gp(uint8_t *code)
{
    set_base(code, RV_GP);
}

static void base_on_tp(uint8_t *code)
{
    set_base(code, RV_TP);
}

/* clang-format off */
static const struct howto low_call    = VARIANT(R_RISCV_LO12_I,       TERM_PLT,    FROM_ZERO,           IN_I_TYPE(SIGNED(12)));
static const struct howto zero_load   = VARIANT(R_RISCV_LO12_I,       TERM_SYMBOL, FROM_ZERO,           IN_I_TYPE(SIGNED(12)));
static const struct howto zero_store  = VARIANT(R_RISCV_LO12_S,       TERM_SYMBOL, FROM_ZERO,           IN_S_TYPE(SIGNED(12)));
static const struct howto gp_load     = VARIANT(R_RISCV_GPREL_I,      TERM_SYMBOL, FROM_GLOBAL_POINTER, IN_I_TYPE(SIGNED(12)));
static const struct howto gp_store    = VARIANT(R_RISCV_GPREL_S,      TERM_SYMBOL, FROM_GLOBAL_POINTER, IN_S_TYPE(SIGNED(12)));
static const struct howto tp_load     = VARIANT(R_RISCV_TPREL_LO12_I, TERM_TPOFF,  FROM_ZERO,           IN_I_TYPE(SIGNED(12)));
static const struct howto tp_store    = VARIANT(R_RISCV_TPREL_LO12_S, TERM_TPOFF,  FROM_ZERO,           IN_S_TYPE(SIGNED(12)));

#define ROW(type) (&riscv_howtos[R_RISCV_##type])
#define FORMS(...) { __VA_ARGS__, { NULL, 0, 0, NULL } }
#define DROPPED(row) { row, 0, RV_SIZE, NULL }
#define REWRITTEN(row, rewrite) { row, RV_SIZE, 0, rewrite }

/* A list without its first entry suits code that may not be compressed. */
#define NEAR_CALLS { ROW(RVC_JUMP), 2, 6, make_compressed_jump }, { ROW(JAL), 4, 4, make_jump }
static const struct short_form moving_calls[] = FORMS(NEAR_CALLS);
static const struct short_form fixed_calls[]  = FORMS(NEAR_CALLS, { &low_call, 4, 4, make_jump_from_zero });

/* On RV64 a fixed address may be beyond the reach of AUIPC, as a size that a script defines is from code at
 * 0x80000000. LUI can reach it. That needs no R_RISCV_RELAX, since no bytes move. */
#define NEAR_OR_ABSOLUTE REWRITTEN(ROW(PCREL_HI20), NULL), REWRITTEN(ROW(HI20), make_lui)
#define NEAR_A_BASE DROPPED(&zero_load), DROPPED(&gp_load)
static const struct short_form unmarked_auipc[]   = FORMS(NEAR_OR_ABSOLUTE);
static const struct short_form auipc[]            = FORMS(NEAR_A_BASE, NEAR_OR_ABSOLUTE);
static const struct short_form lui[]              = FORMS(NEAR_A_BASE);
static const struct short_form compressible_lui[] = FORMS(NEAR_A_BASE, { ROW(RVC_LUI), 2, 2, make_compressed_lui });
static const struct short_form loads[]  = FORMS(REWRITTEN(&zero_load, base_on_zero), REWRITTEN(&gp_load, base_on_gp));
static const struct short_form stores[] = FORMS(REWRITTEN(&zero_store, base_on_zero), REWRITTEN(&gp_store, base_on_gp));

static const struct short_form tls_upper[]      = FORMS(DROPPED(&tp_load));
static const struct short_form tls_loads[]      = FORMS(REWRITTEN(&tp_load, base_on_tp));
static const struct short_form tls_stores[]     = FORMS(REWRITTEN(&tp_store, base_on_tp));
static const struct short_form descriptor_add[] = FORMS(REWRITTEN(&tp_load, base_on_zero));
static const struct short_form no_op[]          = FORMS(DROPPED(ROW(NONE)));
/* clang-format on */

static bool is_marked(const struct shrink_site *site, const struct elf_relocation *relocation)
{
    const struct elf_relocation *next = relocation + 1;
    return site->may_shorten && next < site->code->relocations_end && next->offset == relocation->offset
           && ELF64_R_TYPE(next->info) == R_RISCV_RELAX;
}

static bool may_compress(const struct shrink_site *site)
{
    return site->object_flags & EF_RISCV_RVC;
}

static const struct short_form *forms_of_call(const struct shrink_site *site)
{
    uint32_t jump = rv_instruction_at(site->code, RV_SIZE);
    if ((jump & RV_I_OPERATION) != RV_JALR)
        return NULL;
    bool has_compressed_form = rv_rd(jump) == RV_ZERO || (rv_rd(jump) == RV_RA && site->code->word_size == 4);
    const struct short_form *forms = site->code->position_independent ? moving_calls : fixed_calls;
    return has_compressed_form && may_compress(site) ? forms : forms + 1;
}

static const struct short_form *forms_of_lui(const struct shrink_site *site)
{
    uint32_t destination = rv_rd(rv_instruction_at(site->code, 0));
    /* With these registers, the encoding of C.LUI means something else. */
    return may_compress(site) && destination != RV_ZERO && destination != RV_SP ? compressible_lui : lui;
}

/* Only the first relocation of a descriptor's sequence bears the mark. */
static const struct short_form *forms_of_descriptor(const struct shrink_site *site)
{
    if (!is_marked(site, site->leader))
        return NULL;
    switch (site->howto->type) {
    case R_RISCV_NONE:
        return no_op;
    case R_RISCV_TPREL_HI20:
        return tls_upper;
    case R_RISCV_TPREL_LO12_I:
        return descriptor_add;
    default:
        return NULL;
    }
}

static const struct short_form *forms_of_marked(const struct shrink_site *site)
{
    switch (site->howto->type) {
    case R_RISCV_CALL:
    case R_RISCV_CALL_PLT:
        return forms_of_call(site);
    case R_RISCV_HI20:
        return forms_of_lui(site);
    case R_RISCV_PCREL_HI20:
        return auipc;
    case R_RISCV_LO12_I:
    case R_RISCV_PCREL_LO12_I:
        return site->formula->term == TERM_SYMBOL ? loads : NULL;
    case R_RISCV_LO12_S:
    case R_RISCV_PCREL_LO12_S:
        return site->formula->term == TERM_SYMBOL ? stores : NULL;
    case R_RISCV_TPREL_HI20:
    case R_RISCV_TPREL_ADD:
        return tls_upper;
    case R_RISCV_TPREL_LO12_I:
        return tls_loads;
    case R_RISCV_TPREL_LO12_S:
        return tls_stores;
    default:
        return NULL;
    }
}

static const struct short_form *find_forms(const struct shrink_site *site)
{
    if (ELF64_R_TYPE(site->leader->info) == R_RISCV_TLSDESC_HI20)
        return forms_of_descriptor(site);
    /* Boot code takes its own address to learn where it runs, which only the distance can tell. GNU ld leaves
     * such pairs alone, so they are seldom guarded by ".option norelax". */
    if (is_marked(site, site->code->relocation) && !site->names_code)
        return forms_of_marked(site);
    return site->howto->type == R_RISCV_PCREL_HI20 && site->code->word_size == 8 ? unmarked_auipc : NULL;
}

static void write_no_ops(uint8_t *code, size_t size)
{
    for (; size >= RV_SIZE; size -= RV_SIZE, code += RV_SIZE)
        rv_store(code, RV_NOP);
    if (size >= RV_COMPRESSED_SIZE)
        rv_store_compressed(code, RV_C_NOP);
}

static unsigned instruction_alignment(uint32_t file_flags)
{
    return file_flags & EF_RISCV_RVC ? RV_COMPRESSED_SIZE : RV_SIZE;
}

const struct shrink_rules riscv_shrinking = {
    .find_forms = find_forms,
    .write_no_ops = write_no_ops,
    .call_reach = 1 << 20,
    .marker_type = R_RISCV_RELAX,
    .padding_type = R_RISCV_ALIGN,
    .instruction_alignment = instruction_alignment,
};
