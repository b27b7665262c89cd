/* Which sections reach the output. */
#pragma once

#include "base/arena.h"
#include "symbols/program.h"

struct liveness {
    atomic_uchar *marks; /* By section id. */
    /* By section id: for a section that identical code folding has dropped, the identical one that is kept;
     * otherwise zero. NULL without --icf. Symbols of a folded section have moved to that one. */
    uint32_t *folded_into;
};

/* Those of one section; or some, if it has very many. They never end within a sequence that is rewritten. */
struct live_relocations {
    uint32_t section;
    uint32_t first;
    uint32_t count;
    const struct elf_relocation *items;
};

/* Called for the relocations of each live section that needs its targets, on any thread, while those are
 * still in the cache. Their symbol indexes have been checked. */
struct section_visitor {
    void (*visit)(void *context, const struct live_relocations *batch);
    void *context;
};

/* Without --gc-sections, every section is live. */
void find_live_sections(struct liveness *liveness, const struct program *program,
                        struct section_visitor visitor);

enum keeping {
    KEPT_BY_NOTHING,
    /* Roots */
    KEPT_BY_KIND, /* Its flags, type or name say so, or a script's KEEP. */
    KEPT_AS_ENTRY,
    KEPT_BY_OPTION,
    KEPT_BY_SCRIPT,
    KEPT_AS_EXPORT,
    /* Through another section */
    KEPT_BY_RELOCATION,
    KEPT_FOR_UNWINDING,
    KEPT_AS_DEPENDENT,
    KEPT_WITH_GROUP,
};

struct keeper {
    enum keeping how;
    uint32_t section;            /* Zero for a root. */
    const struct symbol *symbol; /* The one that was followed, or NULL. */
};

/* Repeats the walk of --gc-sections, breadth first on one thread. By section id: what reached it first. */
const struct keeper *find_keepers(const struct program *program);

static inline bool is_live(const struct liveness *liveness, uint32_t section)
{
    return atomic_load_explicit(&liveness->marks[section], memory_order_relaxed);
}
