/* Relaxation: decides how far a sequence of instructions may be simplified, and has the target do it. */
#pragma once

#include "relocate/actions.h"

/* If not, relax_fixup has nothing to do. */
static inline bool may_be_relaxed(const struct howto *howto, const struct symbol *symbol)
{
    return howto->sequence || symbol->strength == STRENGTH_UNDEFINED
           || (symbol->strength == STRENGTH_SHARED && howto->term == TERM_SYMBOL);
}

/* False if the code is not what the psABI prescribes. */
bool relax_fixup(const struct relocation_rules *rules, const struct code_site *site,
                 const struct symbol *symbol, struct fixup *fixup);
