#include "script/parse_expression.h"

#include "base/arena.h"
#include "base/text.h"
#include "script/parser.h"

#include <ctype.h>

enum {
    LOWEST_PRECEDENCE = 1
};

/* An operator comes before the shorter ones that it starts with. */
static const struct binary_operator {
    const char *text;
    enum expression_kind kind;
    unsigned precedence;
} binary_operators[] = {
    { "||", EXPRESSION_OR, 1 },
    { "&&", EXPRESSION_AND, 2 },
    { "|", EXPRESSION_BIT_OR, 3 },
    { "^", EXPRESSION_BIT_XOR, 4 },
    { "&", EXPRESSION_BIT_AND, 5 },
    { "==", EXPRESSION_EQUAL, 6 },
    { "!=", EXPRESSION_NOT_EQUAL, 6 },
    { "<<", EXPRESSION_SHIFT_LEFT, 8 },
    { ">>", EXPRESSION_SHIFT_RIGHT, 8 },
    { "<=", EXPRESSION_LESS_OR_EQUAL, 7 },
    { ">=", EXPRESSION_GREATER_OR_EQUAL, 7 },
    { "<", EXPRESSION_LESS, 7 },
    { ">", EXPRESSION_GREATER, 7 },
    { "+", EXPRESSION_ADD, 9 },
    { "-", EXPRESSION_SUBTRACT, 9 },
    { "*", EXPRESSION_MULTIPLY, 10 },
    { "/", EXPRESSION_DIVIDE, 10 },
    { "%", EXPRESSION_REMAINDER, 10 },
};

static const struct named_constant prefix_operators[] = {
    { "-", EXPRESSION_NEGATE },
    { "~", EXPRESSION_COMPLEMENT },
    { "!", EXPRESSION_NOT },
};

static const struct function {
    const char *keyword;
    enum expression_kind kind;
    unsigned operand_count;
    const char *first_argument; /* If the first argument is a name, its description for errors. */
} functions[] = {
    { "ABSOLUTE", EXPRESSION_ABSOLUTE, 1, NULL },
    { "ADDR", EXPRESSION_ADDR, 0, "a section name" },
    { "ALIGN", EXPRESSION_ALIGN, 2, NULL },
    { "ALIGNOF", EXPRESSION_ALIGNOF, 0, "a section name" },
    { "BLOCK", EXPRESSION_ALIGN_DOT, 1, NULL },
    { "DATA_SEGMENT_ALIGN", EXPRESSION_DATA_SEGMENT_ALIGN, 2, NULL },
    { "DATA_SEGMENT_END", EXPRESSION_DATA_SEGMENT_END, 1, NULL },
    { "DATA_SEGMENT_RELRO_END", EXPRESSION_DATA_SEGMENT_RELRO_END, 2, NULL },
    { "DEFINED", EXPRESSION_DEFINED, 0, "a symbol name" },
    { "LENGTH", EXPRESSION_LENGTH, 0, "a region name" },
    { "LOADADDR", EXPRESSION_LOADADDR, 0, "a section name" },
    { "LOG2CEIL", EXPRESSION_LOG2CEIL, 1, NULL },
    { "MAX", EXPRESSION_MAX, 2, NULL },
    { "MIN", EXPRESSION_MIN, 2, NULL },
    { "NEXT", EXPRESSION_NEXT, 1, NULL },
    { "ORIGIN", EXPRESSION_ORIGIN, 0, "a region name" },
    { "SEGMENT_START", EXPRESSION_SEGMENT_START, 1, "a segment name" },
    { "SIZEOF", EXPRESSION_SIZEOF, 0, "a section name" },
};

static bool is_arithmetic(enum expression_kind kind)
{
    switch (kind) {
    case EXPRESSION_NUMBER:
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
    case EXPRESSION_NOT:
    case EXPRESSION_LOG2CEIL:
    case EXPRESSION_MULTIPLY:
    case EXPRESSION_DIVIDE:
    case EXPRESSION_REMAINDER:
    case EXPRESSION_ADD:
    case EXPRESSION_SUBTRACT:
    case EXPRESSION_SHIFT_LEFT:
    case EXPRESSION_SHIFT_RIGHT:
    case EXPRESSION_BIT_AND:
    case EXPRESSION_BIT_XOR:
    case EXPRESSION_BIT_OR:
    case EXPRESSION_LESS:
    case EXPRESSION_LESS_OR_EQUAL:
    case EXPRESSION_GREATER:
    case EXPRESSION_GREATER_OR_EQUAL:
    case EXPRESSION_EQUAL:
    case EXPRESSION_NOT_EQUAL:
    case EXPRESSION_AND:
    case EXPRESSION_OR:
    case EXPRESSION_MAX:
    case EXPRESSION_MIN:
    case EXPRESSION_CONDITIONAL:
        return true;
    default:
        return false;
    }
}

const struct expression *new_expression(struct lexer *lexer, struct expression node)
{
    node.is_constant = is_arithmetic(node.kind);
    for (size_t i = 0; i < MAX_OPERANDS && node.operands[i]; i++) {
        node.height = MAX(node.height, node.operands[i]->height + 1);
        node.is_constant &= node.operands[i]->is_constant;
    }
    if (node.height > MAX_SCRIPT_NESTING)
        fail_at(lexer, node.location,
                "the expression chains more than %d operators\n  hint: assign parts of it to symbols",
                MAX_SCRIPT_NESTING);
    return copy_of(&node, sizeof node);
}

const struct expression *new_symbol_expression(struct lexer *lexer, struct script_location location,
                                               const char *name)
{
    enum expression_kind kind = text_equals(name, ".") ? EXPRESSION_DOT : EXPRESSION_SYMBOL;
    return new_expression(lexer, (struct expression){ .kind = kind, .location = location, .name = name });
}

struct numeral {
    const char *digits;
    size_t length;
    unsigned base;
    uint64_t scale;
};

static unsigned base_of_suffix(char suffix)
{
    switch (tolower((unsigned char)suffix)) {
    case 'h':
    case 'x':
        return 16;
    case 'd':
        return 10;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 0;
    }
}

/* The base is given by a prefix (0x, $ or 0), which may go with K or M, or else by a suffix. */
static struct numeral split_numeral(const char *word, size_t length)
{
    size_t prefix_length = 0;
    if (word[0] == '$')
        prefix_length = 1;
    else if (length > 2 && strncasecmp(word, "0x", 2) == 0)
        prefix_length = 2;
    char suffix = word[length - 1];
    if (prefix_length == 0 && base_of_suffix(suffix))
        return (struct numeral){ word, length - 1, base_of_suffix(suffix), 1 };

    struct numeral numeral = { word + prefix_length, length - prefix_length, 16, 1 };
    if (prefix_length == 0)
        numeral.base = word[0] == '0' ? 8 : 10;
    if (strchr("KkMm", suffix)) {
        numeral.scale = toupper(suffix) == 'K' ? KIB : MIB;
        numeral.length--;
    }
    return numeral;
}

static unsigned value_of_digit(unsigned char digit)
{
    if (!isxdigit(digit))
        return UINT_MAX;
    return isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10;
}

/* Like GNU ld, this takes "FFh" for a number, although it starts with a letter. */
static bool accept_number(struct lexer *lexer, struct expression *node)
{
    const char *word = lexer->next;
    size_t length = name_length(lexer, NAME_SYMBOL);
    if (length == 0)
        return false;
    struct numeral numeral = split_numeral(word, length);
    bool valid = numeral.length > 0;
    bool too_large = false;
    uint64_t value = 0;
    for (size_t i = 0; valid && i < numeral.length; i++) {
        unsigned digit = value_of_digit(numeral.digits[i]);
        valid = digit < numeral.base;
        too_large |= __builtin_mul_overflow(value, numeral.base, &value);
        too_large |= __builtin_add_overflow(value, digit, &value);
    }
    if (!valid) {
        if (isdigit((unsigned char)*word))
            fail_expecting(lexer, "a number");
        return false;
    }
    too_large |= __builtin_mul_overflow(value, numeral.scale, &node->number);
    skip_bytes(lexer, length);
    /* A fill pattern may have any length, so a long hexadecimal number is an error only when it is
     * evaluated. */
    if (numeral.digits == word + 2 && numeral.scale == 1)
        node->hex_digits = copy_text(numeral.digits, numeral.length);
    else if (too_large)
        fail_at(lexer, node->location, "the number does not fit in 64 bits");
    return true;
}

static void parse_arguments(struct lexer *lexer, const struct function *function, struct expression *node)
{
    node->kind = function->kind;
    if (function->first_argument)
        node->name = expect_name(lexer, NAME_SECTION, function->first_argument);
    for (unsigned i = 0; i < function->operand_count; i++) {
        if (i == 1 && node->kind == EXPRESSION_ALIGN && *lexer->next != ',') {
            node->kind = EXPRESSION_ALIGN_DOT;
            break;
        }
        if (i > 0 || node->name)
            expect_text(lexer, ",");
        node->operands[i] = parse_expression(lexer);
    }
    expect_text(lexer, ")");
}

static bool accept_function(struct lexer *lexer, struct expression *node)
{
    for (size_t i = 0; i < ARRAY_LENGTH(functions); i++) {
        if (accept_call(lexer, functions[i].keyword)) {
            parse_arguments(lexer, &functions[i], node);
            return true;
        }
    }
    return false;
}

static bool accept_linker_constant(struct lexer *lexer, struct expression *node)
{
    if (accept_keyword(lexer, "SIZEOF_HEADERS") || accept_keyword(lexer, "sizeof_headers")) {
        node->kind = EXPRESSION_SIZEOF_HEADERS;
        return true;
    }
    if (!accept_call(lexer, "CONSTANT"))
        return false;
    if (accept_keyword(lexer, "MAXPAGESIZE"))
        node->kind = EXPRESSION_MAX_PAGE_SIZE;
    else if (accept_keyword(lexer, "COMMONPAGESIZE"))
        node->kind = EXPRESSION_COMMON_PAGE_SIZE;
    else
        fail_expecting(lexer, "MAXPAGESIZE or COMMONPAGESIZE");
    expect_text(lexer, ")");
    return true;
}

const struct expression *accept_assertion(struct lexer *lexer)
{
    struct expression node = { .kind = EXPRESSION_ASSERT, .location = here(lexer) };
    if (!accept_call(lexer, "ASSERT"))
        return NULL;
    node.operands[0] = parse_expression(lexer);
    expect_text(lexer, ",");
    node.name = expect_name(lexer, NAME_FILE, "a message in quotes");
    expect_text(lexer, ")");
    return new_expression(lexer, node);
}

static const struct expression *parse_primary(struct lexer *lexer)
{
    if (accept_text(lexer, "("))
        return parse_last_argument(lexer);
    const struct expression *assertion = accept_assertion(lexer);
    if (assertion)
        return assertion;
    struct expression node = { .kind = EXPRESSION_NUMBER, .location = here(lexer) };
    if (accept_function(lexer, &node) || accept_linker_constant(lexer, &node) || accept_number(lexer, &node))
        return new_expression(lexer, node);
    return new_symbol_expression(lexer, node.location, expect_name(lexer, NAME_SYMBOL, "an expression"));
}

static const struct expression *parse_unary(struct lexer *lexer)
{
    while (accept_text(lexer, "+"))
        continue;
    struct expression node = { .location = here(lexer) };
    for (size_t i = 0; i < ARRAY_LENGTH(prefix_operators); i++) {
        if (accept_text(lexer, prefix_operators[i].name)) {
            node.kind = prefix_operators[i].value;
            enter_nesting(lexer);
            node.operands[0] = parse_unary(lexer);
            leave_nesting(lexer);
            return new_expression(lexer, node);
        }
    }
    return parse_primary(lexer);
}

static const struct binary_operator *next_binary_operator(const struct lexer *lexer)
{
    /* A /DISCARD/ section may follow the fill expression of the section before it, and is not a division. */
    if (starts_with(lexer->next, "/DISCARD/"))
        return NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(binary_operators); i++) {
        if (starts_with(lexer->next, binary_operators[i].text))
            return &binary_operators[i];
    }
    return NULL;
}

static const struct expression *parse_binary(struct lexer *lexer, unsigned lowest_precedence)
{
    const struct expression *left = parse_unary(lexer);
    for (;;) {
        const struct binary_operator *binary = next_binary_operator(lexer);
        if (!binary || binary->precedence < lowest_precedence)
            return left;
        struct expression node = { .kind = binary->kind, .location = here(lexer), .operands = { left } };
        expect_text(lexer, binary->text);
        enter_nesting(lexer);
        node.operands[1] = parse_binary(lexer, binary->precedence + 1);
        leave_nesting(lexer);
        left = new_expression(lexer, node);
    }
}

const struct expression *parse_expression(struct lexer *lexer)
{
    enter_nesting(lexer);
    const struct expression *result = parse_binary(lexer, LOWEST_PRECEDENCE);
    struct expression node = { .kind = EXPRESSION_CONDITIONAL, .location = here(lexer) };
    if (accept_text(lexer, "?")) {
        node.operands[0] = result;
        node.operands[1] = parse_expression(lexer);
        expect_text(lexer, ":");
        node.operands[2] = parse_expression(lexer);
        result = new_expression(lexer, node);
    }
    leave_nesting(lexer);
    return result;
}

const struct expression *parse_last_argument(struct lexer *lexer)
{
    const struct expression *argument = parse_expression(lexer);
    expect_text(lexer, ")");
    return argument;
}

const struct expression *parse_constant_or_expression(struct lexer *lexer, const struct named_constant *table,
                                                      const char *prefix)
{
    struct expression node = { .kind = EXPRESSION_NUMBER, .location = here(lexer) };
    if (accept_constant(lexer, table, &node.number))
        return new_expression(lexer, node);
    if (starts_with(lexer->next, prefix))
        fail_expecting(lexer, format_text("a number or a known type such as %s", table->name));
    return parse_expression(lexer);
}
