/* The result of garbage collection and ICF: which sections reach the output. */
#pragma once

#include "base/arena.h"
#include "symbols/program.h"

struct liveness {
    atomic_uchar *marks; /* By section id. */
    /* By section id: for a section that identical code folding has dropped, the identical one that is kept;
     * otherwise zero. NULL without --icf. Symbols of a folded section have moved to that one. */
    uint32_t *folded_into;
};

static inline bool is_live(const struct liveness *liveness, uint32_t section)
{
    return atomic_load_explicit(&liveness->marks[section], memory_order_relaxed);
}
