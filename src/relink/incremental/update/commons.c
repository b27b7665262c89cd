#include "relink/incremental/update/commons.h"

#include "relink/incremental/update/objects.h"

/* Whether some object has or had the name as a common symbol, and no strong definition makes that moot. */
static bool depends_on_commons(const struct round *round, uint32_t id)
{
    struct state *state = &round->update->state;
    const struct name_record *old = record_of(round, id);
    const struct change *change = round->names.items[id].change;
    if (change)
        return (change->before.has_common || change->after.has_common)
               && change->after.strength != STRENGTH_STRONG;
    if (!state->root.has_commons || old->strength == STRENGTH_STRONG || old->strength == STRENGTH_LINKER)
        return false;
    FOR_EACH_MENTION(mention, state, old) {
        if (mention->object && mention->kind.strength == STRENGTH_COMMON)
            return true;
    }
    return false;
}

/* By id: the names for which a relinked object wants more room or alignment than they have. */
static const bool *find_outgrown_names(const struct round *round)
{
    bool *is_outgrown = NEW_ARRAY(bool, round->link.program.global_count);
    FOR_EACH_RELINKED(object, round) {
        const struct object *source = object->source;
        for (uint32_t i = 0; source->common_count && i < global_count(source); i++) {
            if (source->mentions[i].strength != STRENGTH_COMMON)
                continue;
            uint32_t id = source->symbol_ids[source->table.first_global + i];
            const struct elf_symbol *own = &source->table.symbols[source->table.first_global + i];
            const struct name_record *old = record_of(round, id);
            is_outgrown[id] |= own->size > old->size || old->address % MAX(own->value, 1) != 0;
        }
    }
    return is_outgrown;
}

void check_commons(struct round *round)
{
    struct update *update = round->update;
    const bool *is_outgrown = find_outgrown_names(round);
    bool may_libraries_differ = update->has_other_libraries || update->has_searched;
    FOR_EACH(id, &round->involved) {
        if (!depends_on_commons(round, *id))
            continue;
        const struct name_record *old = record_of(round, *id);
        const struct symbol *symbol = &round->link.program.symbols[*id];
        bool is_as_before = !round->names.items[*id].change && is_defined_here(symbol)
                            && symbol->file == STAND_IN && !is_outgrown[*id];
        if (((old->flags | symbol->flags) & SYMBOL_IN_LIBRARY) && (!is_as_before || may_libraries_differ))
            give_up("the common symbol %s is also in a shared library", name_of(round, *id));
        if (!is_as_before)
            relink_definers(update, old);
    }
}
