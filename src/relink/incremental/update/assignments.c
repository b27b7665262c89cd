#include "relink/incremental/update/assignments.h"

#include "layout/addresses.h"
#include "layout/outputs.h"
#include "script/evaluate.h"
#include "script/parse_assignment.h"
#include "symbols/script_symbols.h"

void parse_assignments(struct inputs *inputs)
{
    FOR_EACH(argument, &inputs->options->arguments) {
        if (argument->kind == ARGUMENT_DEFSYM)
            parse_defsym(&inputs->script, argument->text);
    }
}

static bool find_value(void *context, const char *name, struct script_value *value)
{
    const struct layout *layout = &((const struct round *)context)->link.layout;
    const struct symbol *symbol = &layout->program->symbols[find_symbol(layout->program, name)];
    uint64_t address;
    if (!is_defined_here(symbol) || compute_address(layout, symbol, 0, &address) != REACHED)
        return false;
    const struct output_section *output = output_of_symbol(layout, symbol);
    *value = (struct script_value){ output ? VALUE_RELATIVE : VALUE_ABSOLUTE,
                                    address - (output ? output->address : 0), output };
    return true;
}

static bool is_function_with_mode(void *context, const char *name)
{
    const struct program *program = &((const struct round *)context)->link.program;
    return has_mode_bit(program, &program->symbols[find_symbol(program, name)]);
}

/* The sizes of the linker's own tables and of the sections that are not loaded are settled only later. */
static const void *find_section(void *context, const char *name)
{
    const struct round *round = context;
    const struct output_section *output = find_output(&round->link.layout, name);
    if (!output || output->omitted || !(round->headers[output->index].flags & SHF_ALLOC)
        || !places_members(round->growths[output->index]->kind))
        give_up("--defsym depends on %s", name);
    return output;
}

/* Only scripts and the options that place sections give a load address of its own, and they rule out updates.
 */
static struct section_extent extent_of(void *context, const void *section)
{
    const struct round *round = context;
    const struct output_section *output = section;
    const struct elf_section *header = &round->headers[output->index];
    bool counts_slack = header->type == SHT_NOBITS || (header->flags & SHF_TLS);
    uint64_t size = counts_slack ? round->outputs[output->index].end : header->size;
    return (struct section_extent){ output->address, output->address, size, header->alignment };
}

void assign_symbols(struct round *round)
{
    static const struct script_queries queries = { .find_symbol = find_value,
                                                   .find_section = find_section,
                                                   .extent_of = extent_of,
                                                   .is_function_with_mode = is_function_with_mode };
    struct layout *layout = &round->link.layout;
    struct program *program = &round->link.program;
    struct evaluation evaluation = { .queries = &queries,
                                     .context = round,
                                     .max_page_size = layout->max_page_size,
                                     .common_page_size = layout->common_page_size,
                                     .final_pass = true };
    FOR_EACH(statement, &program->inputs->script.statements) {
        const struct symbol *symbol = &program->symbols[find_symbol(program, statement->assignment.symbol)];
        struct script_value value = evaluate_symbol_value(&evaluation, statement->assignment.value);
        const struct output_section *output = value.section;
        WRITABLE(program->internal_symbols.items)
        [symbol->index].value = value.value + (output ? output->address : 0);
        /* An address that has lost its section in the arithmetic stays with the one that it had. */
        if (output || (symbol->flags & SYMBOL_ABSOLUTE))
            WRITABLE(layout->anchor_outputs)[symbol->index] = output;
    }
}
