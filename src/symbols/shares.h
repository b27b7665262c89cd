/* A share is a slice of one object's symbols that is small enough for one task. Taken in order, the shares
 * list each object's locals and then the globals that it owns. */
#pragma once

#include "symbols/program.h"

enum {
    SYMBOLS_PER_SHARE = 4096
};

struct symbol_share {
    const struct linked_object *object;
    uint32_t first_local; /* The range of locals, as indexes into the object's symbol table. */
    uint32_t end_of_locals;
    id_vector globals; /* A part of the object's `owned_globals`. */
};

static inline size_t share_count(const struct program *program)
{
    return program->share_owners.count;
}

static inline struct symbol_share symbol_share(const struct program *program, size_t number)
{
    const struct linked_object *object = &program->objects.items[program->share_owners.items[number]];
    size_t local_count = object->source->table.first_global;
    size_t begin = (number - object->first_share) * SYMBOLS_PER_SHARE;
    /* The internal object keeps gaining symbols, so an object's last share is open-ended. */
    size_t end = number + 1 < object->end_share ? begin + SYMBOLS_PER_SHARE : SIZE_MAX;
    struct symbol_share share = { object, MIN(begin, local_count), MIN(end, local_count), { 0 } };
    size_t first_global = begin - share.first_local;
    if (first_global < object->owned_globals.count) {
        share.globals.items = object->owned_globals.items + first_global;
        share.globals.count = MIN(end - share.end_of_locals, object->owned_globals.count) - first_global;
    }
    return share;
}
