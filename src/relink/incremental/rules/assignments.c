#include "relink/incremental/rules/assignments.h"

#include "base/text.h"
#include "script/evaluate.h"

#include <string.h>

static bool can_be_evaluated(enum expression_kind kind)
{
    switch (kind) {
    case EXPRESSION_NUMBER:
    case EXPRESSION_MAX_PAGE_SIZE:
    case EXPRESSION_COMMON_PAGE_SIZE:
    case EXPRESSION_ADDR:
    case EXPRESSION_LOADADDR:
    case EXPRESSION_SIZEOF:
    case EXPRESSION_ALIGNOF:
    case EXPRESSION_ABSOLUTE:
    case EXPRESSION_ALIGN:
        return true;
    default:
        return kind >= EXPRESSION_NEGATE;
    }
}

static bool is_simple(const struct expression *expression, const struct string_map *assigned_later)
{
    if (expression->kind == EXPRESSION_SYMBOL)
        return !string_map_find(assigned_later, expression->name, strlen(expression->name));
    if (expression->name && text_equals(expression->name, NEXT_SECTION))
        return false;
    for (size_t i = 0; i < MAX_OPERANDS && expression->operands[i]; i++) {
        if (!is_simple(expression->operands[i], assigned_later))
            return false;
    }
    return can_be_evaluated(expression->kind);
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
