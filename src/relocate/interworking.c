#include "relocate/interworking.h"

/* A script gives the address of a function in ROM as a plain number, which is odd for Thumb code. */
static bool is_called_number(const struct howto *howto, const struct symbol *symbol)
{
    return howto->may_use_thunk && symbol->strength == STRENGTH_LINKER && (symbol->flags & SYMBOL_ABSOLUTE);
}

void follow_interworking(const struct slots *slots, const struct relocation_cursor *cursor,
                         struct relaxed_relocation *relocation)
{
    const struct program *program = cursor->rules->program;
    const struct symbol *symbol = &program->symbols[relocation->symbol];
    struct fixup *fixup = &relocation->fixup;
    const struct howto *howto = fixup->howto;
    if ((howto->term != TERM_SYMBOL && howto->term != TERM_PLT)
        || (howto->mode == MODE_BIT_KEPT && !(fixup->addend & 1))
        || !range_fits(fixup->offset, howto->size, cursor->site.size)
        || action_of(cursor, relocation) == ACTION_LOADER)
        return;
    bool is_plt_entry = needs_of(slots->requests, relocation->symbol)
                        & (howto->term == TERM_PLT ? NEED_PLT : NEED_CANONICAL_PLT);
    struct interworking_site site = {
        .processor = program->processor,
        .howto = howto,
        .field = cursor->site.input + fixup->offset,
        .address = term_value(slots, howto->term, relocation->symbol, 0),
        .is_function = is_plt_entry || (symbol->type == STT_FUNC && is_defined_here(symbol))
                       || is_called_number(howto, symbol),
        .is_plt_entry = is_plt_entry,
    };
    fixup->addend = program->target->interwork(&site, fixup->addend);
}
