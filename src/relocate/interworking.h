/* On ARM, the lowest bit of a function's address tells its instruction set. Symbols keep that bit, and the
 * target corrects the addend of a relocation for which a plain sum would get it wrong. */
#pragma once

#include "relocate/cursor.h"
#include "synthetic/slots.h"

/* Whether the symbol's address and the addend can simply be added, and a branch stays in its instruction
 * set. It is so for nearly all relocations. */
static inline bool needs_no_interworking(const struct howto *howto, const struct symbol *symbol,
                                         uint64_t address, int64_t addend)
{
    if (howto->mode == MODE_BIT_KEPT)
        return !(address & addend & 1);
    return howto->mode == (address & 1 ? MODE_BRANCH_FROM_ODD : MODE_BRANCH_FROM_EVEN)
           && symbol->type == STT_FUNC;
}

/* After take_relocation, once symbols have addresses, and only on a target that has `interwork`. */
void follow_interworking(const struct slots *slots, const struct relocation_cursor *cursor,
                         struct relaxed_relocation *relocation);
