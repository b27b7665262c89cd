/* What .symtab and .dynsym say about a symbol. */
#pragma once

#include "synthetic/slots.h"

struct output_symbol {
    struct elf_symbol record; /* Complete but for the name. */
    uint32_t section_index;   /* The real index if `record.section` is SHN_XINDEX; otherwise zero. */
};

struct output_symbol describe_symbol(const struct slots *slots, uint32_t id, bool for_loader);
struct output_symbol describe_section_symbol(const struct options *options,
                                             const struct output_section *output);

/* Whether the symbol makes the file need ELFOSABI_GNU. */
static inline bool is_gnu_extension(const struct program *program, const struct symbol *symbol)
{
    if (!is_defined_here(symbol))
        return false;
    return symbol->type == STT_GNU_IFUNC
           || (symbol->strength == STRENGTH_WEAK && program->options->gnu_unique
               && symbol_binding(symbol_record(program, symbol)) == STB_GNU_UNIQUE);
}

/* Whether the output refers to a symbol that it does not define. */
static inline bool is_imported(const struct slots *slots, uint32_t id)
{
    const struct program *program = slots->layout->program;
    const struct symbol *symbol = &program->symbols[id];
    if (needs_of(slots->requests, id))
        return true;
    bool asked_for = symbol->file == INTERNAL_OBJECT && symbol->strength == STRENGTH_UNDEFINED;
    return (symbol->flags & SYMBOL_IN_OBJECT) && (!program->options->gc_sections || asked_for);
}
