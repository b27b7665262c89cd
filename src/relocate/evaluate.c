#include "relocate/evaluate.h"

uint64_t value_for_loader(const struct slots *slots, const struct relocation_rules *rules,
                          const struct relaxed_relocation *relocation)
{
    if (!rules->target->has_implicit_addends)
        return 0;
    struct dynamic_relocation dynamic;
    describe_for_loader(&dynamic, rules, &relocation->fixup, relocation->symbol, 0);
    if (rules->program->symbols[relocation->symbol].flags & SYMBOL_LOOKED_UP)
        return dynamic.addend;
    return term_value(slots, dynamic.term, relocation->symbol, dynamic.addend);
}
