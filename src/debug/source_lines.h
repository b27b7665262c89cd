/* Finds source lines for messages. Any thread may ask, once objects are ranked. An object's debug information
 * is read when it is first needed, even under -s and -S, and later answers are quick. An answer looks like
 * "src/file.c:12", and is NULL if the information is absent or damaged. */
#pragma once

#include "symbols/program.h"

/* The line that the code at this offset in an input section came from. */
const char *source_of_code(const struct program *program, uint32_t section, uint64_t offset);

/* Where a function or variable is defined. `index` is into the symbol table of the object with this rank,
 * so the definition need not be the one that won. */
const char *source_of_definition(const struct program *program, uint32_t rank, uint32_t index);

/* Where the definition that the link chose for a symbol is. */
static inline const char *source_of_symbol(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    return is_defined_here(symbol) ? source_of_definition(program, symbol->file, symbol->index) : NULL;
}
