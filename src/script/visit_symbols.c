#include "script/visit_symbols.h"

#include "base/text.h"

/* A `DEFINED(name) ?` whose true arm is being visited. */
struct guard {
    const char *name;
    const struct guard *outer;
};

static bool is_guarded(const char *name, const struct guard *guard)
{
    while (guard && !text_equals(guard->name, name))
        guard = guard->outer;
    return guard != NULL;
}

static void visit_guarded_uses(const struct expression *expression, const struct guard *guard,
                               const struct assignment *assignment,
                               const struct script_symbol_visitor *visitor)
{
    if (!expression)
        return;
    bool only_tested = expression->kind == EXPRESSION_DEFINED;
    if (only_tested || expression->kind == EXPRESSION_SYMBOL) {
        struct symbol_use use = { expression->name, expression->location,
                                  only_tested,      is_guarded(expression->name, guard),
                                  assignment,       expression };
        visitor->used(visitor->context, &use);
    }
    const struct expression *const *operands = expression->operands;
    bool tests_symbol = expression->kind == EXPRESSION_CONDITIONAL && operands[0]->kind == EXPRESSION_DEFINED;
    struct guard inner = { tests_symbol ? operands[0]->name : NULL, guard };
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        visit_guarded_uses(operands[i], tests_symbol && i == 1 ? &inner : guard, assignment, visitor);
}

/* `expression` and `assignment` may be NULL. */
static void visit_uses(const struct expression *expression, const struct assignment *assignment,
                       const struct script_symbol_visitor *visitor)
{
    if (visitor->used)
        visit_guarded_uses(expression, NULL, assignment, visitor);
}

void visit_assignment_uses(const struct assignment *assignment, const struct script_symbol_visitor *visitor)
{
    visit_uses(assignment->value, assignment, visitor);
}

static void visit_statement(const struct statement *statement, const struct script_symbol_visitor *visitor);

static void visit_section(const struct section_description *section,
                          const struct script_symbol_visitor *visitor)
{
    const struct expression *attributes[] = {
        section->type,      section->address,         section->load_address,
        section->alignment, section->input_alignment, section->fill,
    };
    for (size_t i = 0; i < ARRAY_LENGTH(attributes); i++)
        visit_uses(attributes[i], NULL, visitor);
    FOR_EACH(statement, &section->statements)
        visit_statement(statement, visitor);
}

static void visit_statement(const struct statement *statement, const struct script_symbol_visitor *visitor)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGNMENT:
        visit_assignment_uses(&statement->assignment, visitor);
        if (statement->assignment.symbol && visitor->assigned)
            visitor->assigned(visitor->context, &statement->assignment, statement->location);
        break;
    case STATEMENT_ASSERT:
        visit_uses(statement->assertion, NULL, visitor);
        break;
    case STATEMENT_OUTPUT_SECTION:
        visit_section(statement->output_section, visitor);
        break;
    case STATEMENT_DATA:
        visit_uses(statement->data.value, NULL, visitor);
        break;
    case STATEMENT_FILL:
        visit_uses(statement->fill, NULL, visitor);
        break;
    case STATEMENT_INSERT:
    case STATEMENT_INPUT_SECTIONS:
    case STATEMENT_STRING:
        break;
    }
}

void visit_script_symbols(const struct script *script, const struct script_symbol_visitor *visitor)
{
    FOR_EACH(statement, &script->statements)
        visit_statement(statement, visitor);
    FOR_EACH(region, &script->regions) {
        visit_uses((*region)->origin, NULL, visitor);
        visit_uses((*region)->length, NULL, visitor);
    }
    FOR_EACH(segment, &script->segments) {
        visit_uses(segment->type, NULL, visitor);
        visit_uses(segment->load_address, NULL, visitor);
        visit_uses(segment->flags, NULL, visitor);
    }
}
