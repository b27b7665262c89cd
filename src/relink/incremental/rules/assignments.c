#include "relink/incremental/rules/assignments.h"

#include <string.h>

static bool is_simple(const struct expression *expression, const struct string_map *assigned_later)
{
    if (expression->kind == EXPRESSION_SYMBOL)
        return !string_map_find(assigned_later, expression->name, strlen(expression->name));
    for (size_t i = 0; i < MAX_OPERANDS && expression->operands[i]; i++) {
        if (!is_simple(expression->operands[i], assigned_later))
            return false;
    }
    return expression->kind == EXPRESSION_NUMBER || expression->kind >= EXPRESSION_NEGATE;
}

bool has_only_simple_assignments(const struct script *script)
{
    struct string_map assigned_later = { 0 };
    for (size_t i = script->statements.count; i-- > 0;) {
        struct statement *statement = &script->statements.items[i];
        const char *name = statement->kind == STATEMENT_ASSIGNMENT ? statement->assignment.symbol : NULL;
        if (!name || strchr(name, '@') || string_map_find(&assigned_later, name, strlen(name)))
            return false;
        *string_map_slot(&assigned_later, name, strlen(name)) = statement;
        if (statement->assignment.provide || !is_simple(statement->assignment.value, &assigned_later))
            return false;
    }
    return true;
}
