#include "script/parse_assignment.h"

#include "base/text.h"
#include "script/parse_expression.h"
#include "script/parser.h"

static const struct assignment_operator {
    const char *text;
    enum expression_kind kind; /* Unused for "=". */
} assignment_operators[] = {
    { "=", EXPRESSION_NUMBER },        { "+=", EXPRESSION_ADD },     { "-=", EXPRESSION_SUBTRACT },
    { "*=", EXPRESSION_MULTIPLY },     { "/=", EXPRESSION_DIVIDE },  { "<<=", EXPRESSION_SHIFT_LEFT },
    { ">>=", EXPRESSION_SHIFT_RIGHT }, { "&=", EXPRESSION_BIT_AND }, { "|=", EXPRESSION_BIT_OR },
    { "^=", EXPRESSION_BIT_XOR },
};

static const struct {
    const char *keyword;
    bool provide;
    bool hidden;
} wrappers[] = {
    { "PROVIDE", true, false },
    { "PROVIDE_HIDDEN", true, true },
    { "HIDDEN", false, true },
};

/* Only the operator tells an assignment from a section or file name, so this reads ahead and may go back. */
static const struct assignment_operator *accept_target(struct lexer *lexer, enum name_kind kind,
                                                       const char **name)
{
    struct lexer start = *lexer;
    *name = accept_name(lexer, kind);
    for (size_t i = 0; *name && i < ARRAY_LENGTH(assignment_operators); i++) {
        if (accept_text(lexer, assignment_operators[i].text))
            return &assignment_operators[i];
    }
    if (!lexer->failed)
        *lexer = start;
    return NULL;
}

bool accept_bare_assignment(struct lexer *lexer, statement_vector *statements)
{
    struct script_location location = here(lexer);
    const char *name;
    /* "a-=1" subtracts, but "a-b = 1" defines "a-b". */
    const struct assignment_operator *operation = accept_target(lexer, NAME_SYMBOL, &name);
    if (!operation)
        operation = accept_target(lexer, NAME_SECTION, &name);
    if (!operation)
        return false;
    if (!*name)
        fail_at(lexer, location, "expected a symbol name, found empty quotes");

    struct assignment assignment = { .symbol = text_equals(name, ".") ? NULL : name };
    assignment.value = parse_expression(lexer);
    if (!text_equals(operation->text, "=")) {
        struct expression node = { .kind = operation->kind, .location = location };
        node.operands[0] = new_symbol_expression(lexer, location, name);
        node.operands[1] = assignment.value;
        assignment.value = new_expression(lexer, node);
    }
    PUSH(statements, (struct statement){ STATEMENT_ASSIGNMENT, location, .assignment = assignment });
    return true;
}

static void parse_wrapped_assignment(struct lexer *lexer, statement_vector *statements, bool provide,
                                     bool hidden)
{
    if (!accept_bare_assignment(lexer, statements)) {
        fail_expecting(lexer, "'symbol = expression'");
        return;
    }
    struct statement *statement = &statements->items[statements->count - 1];
    statement->assignment.provide = provide;
    statement->assignment.hidden = hidden;
    if (provide && !statement->assignment.symbol)
        fail_at(lexer, statement->location, "the location counter cannot be provided");
    expect_text(lexer, ")");
}

static bool accept_separator(struct lexer *lexer)
{
    return accept_text(lexer, ";") || accept_text(lexer, ",");
}

bool accept_assignment_or_assertion(struct lexer *lexer, statement_vector *statements)
{
    const struct expression *assertion = accept_assertion(lexer);
    if (assertion) {
        PUSH(statements, (struct statement){ STATEMENT_ASSERT, assertion->location, .assertion = assertion });
        accept_separator(lexer);
        return true;
    }
    for (size_t i = 0; i < ARRAY_LENGTH(wrappers); i++) {
        if (accept_call(lexer, wrappers[i].keyword)) {
            parse_wrapped_assignment(lexer, statements, wrappers[i].provide, wrappers[i].hidden);
            accept_separator(lexer);
            return true;
        }
    }
    if (!accept_bare_assignment(lexer, statements))
        return false;
    if (!accept_separator(lexer))
        fail_expecting(lexer, "';' after the assignment");
    return true;
}

bool parse_defsym(struct script *script, const char *definition)
{
    struct lexer lexer = start_lexer("--defsym", definition);
    if (!accept_bare_assignment(&lexer, &script->statements))
        fail_expecting(&lexer, "'symbol=expression'");
    if (!at_end(&lexer))
        fail_expecting(&lexer, "an operator");
    return !lexer.failed;
}
