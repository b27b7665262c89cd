/* The names of symbols and of their files, for tables and messages. */
#pragma once

#include "symbols/program.h"

const char *symbol_name(const struct program *program, uint32_t id);

/* The name as messages show it: demangled, if the options allow. */
const char *readable_text(const struct options *options, const char *name);
const char *readable_name(const struct program *program, uint32_t id);
const char *owner_name(const struct program *program, const struct symbol *symbol);

/* The name as the owning file spells it, with any version. One file's names are adjacent in memory, so going
 * through them in order is fast. */
static inline const char *spelled_name(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    if (symbol->strength == STRENGTH_LINKER && program->anchors.items[symbol->index].versioned_name)
        return program->anchors.items[symbol->index].versioned_name;
    if (symbol->file == INTERNAL_OBJECT || !is_defined_here(symbol))
        return symbol_name(program, id);
    return object_symbol_name(program->objects.items[symbol->file].source, symbol->index);
}
