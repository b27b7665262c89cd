/* A linker for a made-up processor, to test thunks with small programs that run natively. --wrap puts it in
 * place of x86-64, from which it differs in one thing: a branch (R_X86_64_PLT32) reaches only 32 KiB, and
 * takes a thunk beyond that. */
#include "targets/target.h"
#include "elf/bytes.h"

#include <string.h>

enum {
    JUMP = 0xe9,
    JUMP_SIZE = 5,
    LONG_FIELD = 4,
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

__attribute__((constructor)) static void make_up_target(void)
{
    static const struct thunk_rules thunks = { .shortest_reach = 1 << (BRANCH_BITS - 2),
                                               .choose = choose_thunk };
    static struct howto howtos[UINT8_MAX + 1];
    memcpy(howtos, x86_64_target.howtos, x86_64_target.howto_count * sizeof *howtos);
    howtos[R_X86_64_PLT32] = (struct howto)VARIANT(R_X86_64_PLT32, TERM_PLT, FROM_PLACE, LONG_FIELD,
                                                   SIGNED(BRANCH_BITS), .may_use_thunk = true);
    made_up = x86_64_target;
    made_up.howtos = howtos;
    made_up.thunks = &thunks;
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
