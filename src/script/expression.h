/* The syntax tree of an expression in a linker script. */
#pragma once

#include "script/location.h"

enum {
    /* Limits brackets, chains of operators and nested blocks, so that recursion cannot overflow the stack. */
    MAX_SCRIPT_NESTING = 1000,
    MAX_OPERANDS = 3,
};

enum expression_kind {
    EXPRESSION_NUMBER,
    EXPRESSION_DOT,
    EXPRESSION_SIZEOF_HEADERS,
    EXPRESSION_MAX_PAGE_SIZE,
    EXPRESSION_COMMON_PAGE_SIZE,

    /* These have a name. */
    EXPRESSION_SYMBOL,
    EXPRESSION_DEFINED,
    EXPRESSION_ADDR,
    EXPRESSION_LOADADDR,
    EXPRESSION_SIZEOF,
    EXPRESSION_ALIGNOF,
    EXPRESSION_ORIGIN,
    EXPRESSION_LENGTH,

    /* These have a name and one operand. */
    EXPRESSION_SEGMENT_START,
    EXPRESSION_ASSERT, /* The name is the message. */

    /* Functions of addresses, with one operand. */
    EXPRESSION_ABSOLUTE,
    EXPRESSION_ALIGN_DOT, /* ALIGN(n) and BLOCK(n) */
    EXPRESSION_NEXT,
    EXPRESSION_DATA_SEGMENT_END,

    /* Functions of addresses, with two operands. */
    EXPRESSION_ALIGN,
    EXPRESSION_DATA_SEGMENT_ALIGN,
    EXPRESSION_DATA_SEGMENT_RELRO_END,

    /* The rest are arithmetic. These have one operand. */
    EXPRESSION_NEGATE,
    EXPRESSION_COMPLEMENT,
    EXPRESSION_NOT,
    EXPRESSION_LOG2CEIL,

    /* Two operands. */
    EXPRESSION_MULTIPLY,
    EXPRESSION_DIVIDE,
    EXPRESSION_REMAINDER,
    EXPRESSION_ADD,
    EXPRESSION_SUBTRACT,
    EXPRESSION_SHIFT_LEFT,
    EXPRESSION_SHIFT_RIGHT,
    EXPRESSION_BIT_AND,
    EXPRESSION_BIT_XOR,
    EXPRESSION_BIT_OR,
    EXPRESSION_LESS,
    EXPRESSION_LESS_OR_EQUAL,
    EXPRESSION_GREATER,
    EXPRESSION_GREATER_OR_EQUAL,
    EXPRESSION_EQUAL,
    EXPRESSION_NOT_EQUAL,
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_MAX,
    EXPRESSION_MIN,

    /* Three operands. */
    EXPRESSION_CONDITIONAL,
};

struct expression {
    enum expression_kind kind;
    unsigned height;  /* Zero for a leaf; at most MAX_SCRIPT_NESTING. */
    bool is_constant; /* Only numbers and arithmetic. GNU ld treats the whole as one written number. */
    struct script_location location;
    uint64_t number;
    const char *hex_digits; /* For a plain 0x number. In a fill pattern, the number of digits matters. */
    const char *name;
    const struct expression *operands[MAX_OPERANDS]; /* In the order written; the rest are NULL. */
};
