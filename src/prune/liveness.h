/* Which sections reach the output. */
#pragma once

#include "base/arena.h"
#include "symbols/program.h"

struct liveness {
    atomic_uchar *marks; /* By section id. */
    /* By section id: for a section that identical code folding has dropped, the one that stands in for it;
     * otherwise zero. NULL without --icf. Symbols of a folded section have moved to its stand-in. */
    uint32_t *folded_into;
};

/* Called once for each live, allocated section with relocations, on any thread, while those are still
 * in the cache. Their symbol indexes have been checked. */
struct section_visitor {
    void (*visit)(void *context, uint32_t section, const struct elf_relocation *relocations);
    void *context;
};

/* Without --gc-sections, every section is live. */
void find_live_sections(struct liveness *liveness, const struct program *program,
                        struct section_visitor visitor);

static inline bool is_live(const struct liveness *liveness, uint32_t section)
{
    return atomic_load_explicit(&liveness->marks[section], memory_order_relaxed);
}
