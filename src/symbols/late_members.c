/* Moves the archive members that were linked late to their proper place in the order of objects. */
#include "symbols/late_members.h"

#include "base/sort.h"
#include "symbols/describe.h"

static bool is_same_file(const struct object *left, const struct object *right)
{
    return left->source.bytes == right->source.bytes;
}

static bool lost_before_plugins(const struct program *program, uint32_t id)
{
    const struct program *before = program->before_plugins;
    const struct symbol *winner = &before->symbols[find_symbol(before, symbol_name(program, id))];
    const struct object *owner = program->objects.items[program->symbols[id].file].source;
    if (!is_defined_here(winner) || is_same_file(before->objects.items[winner->file].source, owner))
        return false;
    /* An owner that was not in the first link is the compiler's output for the winner, so it has not lost. */
    FOR_EACH(object, &before->objects) {
        if (is_same_file(object->source, owner))
            return true;
    }
    return false;
}

bool yields_to_equal(const struct program *program, uint32_t id)
{
    bool ties =
        program->symbols[id].strength == STRENGTH_WEAK
        || (program->symbols[id].strength == STRENGTH_STRONG && program->options->allow_multiple_definitions);
    return ties && lost_before_plugins(program, id);
}

void move_late_members(struct program *program)
{
    size_t count = program->objects.count;
    struct keyed *order = NEW_ARRAY(struct keyed, count);
    FOR_EACH(object, &program->objects)
        order[object->rank] = (struct keyed){ object->position, object->rank };
    order = sort_by_key(order, count);

    const struct linked_object *old = copy_of(program->objects.items, count * sizeof *old);
    uint32_t *new_ranks = NEW_ARRAY(uint32_t, count);
    for (uint32_t rank = 0; rank < count; rank++) {
        WRITABLE_AT(program->objects.items, rank) = old[order[rank].value];
        new_ranks[order[rank].value] = rank;
    }
    FOR_EACH_WRITABLE(object, &program->objects) {
        object->rank = new_ranks[object->rank];
        object->pulled_by = new_ranks[object->pulled_by];
    }
    FOR_EACH(duplicate, &program->duplicates)
        duplicate->object = new_ranks[duplicate->object];
    for (uint32_t id = 1; id < program->global_count; id++) {
        struct symbol *symbol = &WRITABLE(program->symbols)[id];
        if (symbol->strength != STRENGTH_SHARED)
            symbol->file = new_ranks[symbol->file];
    }
}
