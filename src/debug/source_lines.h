/* Places in the source, for messages. Any thread may ask, once objects are ranked. An object's debug
 * information is read at the first question about it, also under -s and -S; later answers are quick.
 * An answer looks like "src/file.c:12". It is NULL if the information is absent or damaged. */
#pragma once

#include "symbols/program.h"

/* The line that the code at this offset in an input section came from. */
const char *source_of_code(const struct program *program, uint32_t section, uint64_t offset);

/* Where a function or variable is defined. `index` is into the symbol table of the object with this rank,
 * so the definition need not be the one that won. */
const char *source_of_definition(const struct program *program, uint32_t rank, uint32_t index);

/* The same for the definition that a symbol has in the link. */
static inline const char *source_of_symbol(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    return is_defined_here(symbol) ? source_of_definition(program, symbol->file, symbol->index) : NULL;
}
