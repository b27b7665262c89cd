#include "relink/incremental/update/assignments.h"

#include "layout/addresses.h"
#include "script/evaluate.h"
#include "script/parse_assignment.h"

void parse_assignments(struct inputs *inputs)
{
    FOR_EACH(argument, &inputs->options->arguments) {
        if (argument->kind == ARGUMENT_DEFSYM)
            parse_defsym(&inputs->script, argument->text);
    }
}

static bool find_value(void *context, const char *name, struct script_value *value)
{
    const struct layout *layout = context;
    const struct symbol *symbol = &layout->program->symbols[find_symbol(layout->program, name)];
    uint64_t address;
    if (!is_defined_here(symbol) || compute_address(layout, symbol, 0, &address) != REACHED)
        return false;
    const struct output_section *output = output_of_symbol(layout, symbol);
    *value = (struct script_value){ output ? VALUE_RELATIVE : VALUE_ABSOLUTE,
                                    address - (output ? output->address : 0), output };
    return true;
}

static struct section_extent extent_of(void *context, const void *section)
{
    (void)context;
    const struct output_section *output = section;
    return (struct section_extent){ .address = output->address };
}

void assign_symbols(struct round *round)
{
    static const struct script_queries queries = { .find_symbol = find_value, .extent_of = extent_of };
    struct layout *layout = &round->link.layout;
    struct program *program = &round->link.program;
    struct evaluation evaluation = { .queries = &queries, .context = layout, .final_pass = true };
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
