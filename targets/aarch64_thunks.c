/* The procedure call standard lets a thunk use x16 and x17. Both kinds are position-independent, and hold no
 * data, so that they also work where code cannot be read.
 *
 *     within 4 GiB                  at any distance
 *     adrp x16, f                   adr  x16, .
 *     add  x16, x16, :lo12:f        movz x17, ...      and three MOVK: the distance to f
 *     br   x16                      add  x16, x16, x17
 *                                   br   x16
 *
 * With branch target identification (BTI), BR may lead only to certain instructions. Compilers leave those
 * out of a function that is only called directly. Its thunks then go to a landing pad near it: "bti c; b f".
 */
#include "targets/aarch64_thunks.h"

#include "targets/aarch64_instructions.h"
#include "targets/aarch64_relocations.h"
#include "targets/fields.h"

enum {
    X16 = 16,
    X17 = 17,
    HALFWORDS = 4,
    BRANCH_REACH = 128 << 20,
};

#define ADRP_REACH (1ULL << 32)
#define A64_B 0x14000000U
#define A64_BTI_J 0xd503249fU
#define A64_BTI_JC 0xd50324dfU
#define A64_PACIASP 0xd503233fU
#define A64_PACIBSP 0xd503237fU

bool aarch64_write_jump(uint8_t *code, uint64_t address, uint64_t destination)
{
    struct field_writer writer = make_field_writer(sizeof address);
    a64_store(code, A64_B);
    return write_field(&writer, &aarch64_howtos[R_AARCH64_JUMP26], R_AARCH64_JUMP26, code, 0, A64_SIZE,
                       destination - address, false)
           == FIELD_WRITTEN;
}

static bool write_page_thunk(const struct stub_site *site)
{
    int64_t pages =
        (int64_t)(site->destination / RELOCATION_PAGE_SIZE - site->address / RELOCATION_PAGE_SIZE);
    uint8_t *code = a64_store(site->code, A64_ADRP | a64_imm21(pages) | X16);
    code = a64_store(code, a64_with_registers(A64_ADD_IMMEDIATE, X16, X16)
                               | a64_imm12(site->destination % RELOCATION_PAGE_SIZE));
    a64_store(code, a64_with_registers(A64_BR, 0, X16));
    return a64_fits_imm21(pages) && site->destination % A64_SIZE == 0;
}

static bool write_long_thunk(const struct stub_site *site)
{
    uint64_t distance = site->destination - site->address;
    uint8_t *code = a64_store(site->code, A64_ADR | X16);
    for (unsigned i = 0; i < HALFWORDS; i++)
        code = a64_store(code, (i ? A64_MOVK : A64_MOVZ) | i * A64_SECOND_HALFWORD
                                   | a64_imm16(distance >> 16 * i) | X17);
    code = a64_store(code, a64_with_registers(A64_ADD_REGISTER, X16, X16) | X17 << 16);
    a64_store(code, a64_with_registers(A64_BR, 0, X16));
    return site->destination % A64_SIZE == 0;
}

static bool write_landing_pad(const struct stub_site *site)
{
    return aarch64_write_jump(a64_store(site->code, A64_BTI_C), site->address + A64_SIZE, site->destination);
}

static bool write_bypass(const struct stub_site *site)
{
    return aarch64_write_jump(site->code, site->address, site->destination);
}

static const struct stub_kind page_thunk = { A64_STUB("thunk", 3), .write = write_page_thunk };
static const struct stub_kind long_thunk = { A64_STUB("long_thunk", 3 + HALFWORDS),
                                             .write = write_long_thunk };
static const struct stub_kind bti_pad = { A64_STUB("landing_pad", 2),
                                          .jump = &aarch64_howtos[R_AARCH64_JUMP26],
                                          .write = write_landing_pad };
static const struct stub_kind bypass = { A64_STUB("bypass", 1), .jump = &aarch64_howtos[R_AARCH64_JUMP26],
                                         .write = write_bypass };

static const struct stub_kind *choose_thunk(const struct branch *branch)
{
    if (branch->is_in_reach)
        return NULL;
    /* The thunk may lie a branch away from the place, and a landing pad as far from the destination. Twice
     * that leaves room for code that moves in later passes. */
    uint64_t sure_reach = ADRP_REACH - 4ULL * BRANCH_REACH;
    return branch->destination - branch->place + sure_reach <= 2 * sure_reach ? &page_thunk : &long_thunk;
}

static bool accepts_jump_through_x16(uint32_t instruction)
{
    return instruction == A64_BTI_C || instruction == A64_BTI_J || instruction == A64_BTI_JC
           || instruction == A64_PACIASP || instruction == A64_PACIBSP;
}

/* Each PLT entry has its own BTI. */
static const struct stub_kind *choose_landing_pad(const uint8_t *code, uint64_t size, uint32_t features)
{
    bool is_guarded = features & GNU_PROPERTY_AARCH64_FEATURE_1_BTI;
    return is_guarded && code && size >= A64_SIZE && !accepts_jump_through_x16(a64_load(code)) ? &bti_pad
                                                                                               : NULL;
}

const struct thunk_rules aarch64_thunks = { .shortest_reach = BRANCH_REACH - A64_SIZE,
                                            .choose = choose_thunk,
                                            .landing_pad = choose_landing_pad,
                                            .bypass = &bypass };
