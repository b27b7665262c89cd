/* A linker for a made-up processor, to test the placement loop with programs that run natively. It is x86-64,
 * except for two things, which --wrap puts in place of the real target:
 *
 * - A branch (R_X86_64_PLT32) reaches only 32 KiB, and takes a thunk beyond that.
 * - As on RISC-V, R_X86_64_NONE marks code that may shrink. After a jump's own relocation, it lets the jump
 *   take two bytes instead of five. With an addend N, it stands on N - 1 no-ops, of which only enough stay
 *   to align to N. */
#include "targets/target.h"
#include "elf/bytes.h"
#include "targets/fields.h"

#include <string.h>

enum {
    JUMP = 0xe9,
    SHORT_JUMP = 0xeb,
    JUMP_SIZE = 5,
    LONG_FIELD = 4,
    SHORT_FIELD = 1,
    BRANCH_BITS = 16,
};

extern const struct target x86_64_target;
static struct target made_up;

static bool write_thunk(const struct stub_site *site)
{
    site->code[0] = JUMP;
    store(site->code + 1, LONG_FIELD, false, site->destination - (site->address + JUMP_SIZE));
    return true;
}

static const struct stub_kind *choose_thunk(const struct branch *branch)
{
    static const struct stub_kind thunk = {
        .name = "thunk", .size = JUMP_SIZE, .alignment = 1, .branch_bias = LONG_FIELD, .write = write_thunk
    };
    return branch->is_in_reach ? NULL : &thunk;
}

static bool is_marked_jump(const struct shrink_site *site)
{
    const struct elf_relocation *next = site->code->relocation + 1;
    uint64_t offset = site->fixup->offset;
    return site->fixup->howto->type == R_X86_64_PLT32 && next < site->code->relocations_end
           && ELF64_R_TYPE(next->info) == R_X86_64_NONE && next->offset == offset && offset > 0
           && site->code->input[offset - 1] == JUMP;
}

static bool shorten(const struct shrink_site *site, struct shortening *shortening)
{
    const struct fixup *fixup = site->fixup;
    if (fixup->howto->type == R_X86_64_NONE && fixup->addend > 0) {
        shortening->kept = -site->place % fixup->addend;
        shortening->removed = fixup->addend - 1 - shortening->kept;
        shortening->is_padding = true;
        return true;
    }
    if (!site->may_relax || !is_marked_jump(site))
        return false;
    shortening->howto = &made_up.howtos[R_X86_64_PC8];
    shortening->kept = SHORT_FIELD;
    shortening->removed = LONG_FIELD - SHORT_FIELD;
    shortening->addend += shortening->removed;
    return is_in_range(shortening->howto, (int64_t)(site->destination + shortening->removed - site->place));
}

static void rewrite(uint8_t *code, const struct shortening *shortening)
{
    if (!shortening->is_padding)
        code[-1] = SHORT_JUMP;
}

__attribute__((constructor)) static void make_up_target(void)
{
    static const struct thunk_rules thunks = { .shortest_reach = 1 << (BRANCH_BITS - 2),
                                               .choose = choose_thunk };
    static const struct shrink_rules shrinking = { shorten, rewrite };
    static struct howto howtos[UINT8_MAX + 1];
    memcpy(howtos, x86_64_target.howtos, x86_64_target.howto_count * sizeof *howtos);
    howtos[R_X86_64_PLT32] = (struct howto)VARIANT(R_X86_64_PLT32, TERM_PLT, FROM_PLACE, LONG_FIELD,
                                                   SIGNED(BRANCH_BITS), .may_use_thunk = true);
    made_up = x86_64_target;
    made_up.howtos = howtos;
    made_up.thunks = &thunks;
    made_up.shrinking = &shrinking;
    made_up.supports_updates = false;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): --wrap prescribes these names. */
const struct target *__wrap_find_target(const char *name)
{
    (void)name;
    return &made_up;
}

const struct target *__wrap_target_of_file(const struct elf_file *file)
{
    return file->header->machine == EM_X86_64 ? &made_up : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */
