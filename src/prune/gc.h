/* Garbage collection of sections (--gc-sections): finds what can be reached from the GC roots. */
#pragma once

#include "prune/liveness.h"

/* The relocations of one section, or a part of them if it has very many. A part never ends in the middle of
 * an instruction sequence that may be relaxed. */
struct live_relocations {
    uint32_t section;
    uint32_t first;
    uint32_t count;
    const struct elf_relocation *items;
};

/* Called on any thread with the relocations of each live section, apart from debug information, while they
 * are still in the cache. Their symbol indexes have been checked. A branch to a global symbol may lack its
 * addend. */
struct section_visitor {
    void (*visit)(void *context, const struct live_relocations *batch);
    void *context;
};

/* Without --gc-sections, every section is live. */
void find_live_sections(struct liveness *liveness, const struct program *program,
                        struct section_visitor visitor);

/* Why a section is live, for --why-live. */
enum keeping {
    KEPT_BY_NOTHING,
    /* It is a GC root. */
    KEPT_BY_KIND, /* Its flags, type or name say so, or a script's KEEP. */
    KEPT_AS_ENTRY,
    KEPT_BY_OPTION,
    KEPT_BY_SCRIPT,
    KEPT_AS_EXPORT,
    /* Another live section keeps it. */
    KEPT_BY_RELOCATION,
    KEPT_FOR_UNWINDING,
    KEPT_AS_DEPENDENT,
    KEPT_WITH_GROUP,
};

struct keeper {
    enum keeping how;
    uint32_t section;            /* Zero for a root. */
    const struct symbol *symbol; /* The symbol that led to the section, or NULL. */
};

/* Repeats the walk of --gc-sections on one thread, breadth first so that chains are as short as possible.
 * Returns, by section id, what reached each section first. */
const struct keeper *find_keepers(const struct program *program);
