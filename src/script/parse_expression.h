/* Parses expressions: C's operators, GNU ld's functions, and its many ways to write a number. The parse_
 * functions never return NULL, even after an error. */
#pragma once

#include "script/expression.h"
#include "script/lexer.h"

const struct expression *parse_expression(struct lexer *lexer);
const struct expression *parse_last_argument(struct lexer *lexer); /* Also reads the ")" after it. */

/* Parses one of the constants, or any expression. Another name with the same prefix ("PT_") is an error. */
const struct expression *parse_constant_or_expression(struct lexer *lexer, const struct named_constant *table,
                                                      const char *prefix);
const struct expression *accept_assertion(struct lexer *lexer); /* NULL if no ASSERT comes next. */

/* Fills in the node's height and constness, and copies it to the arena. */
const struct expression *new_expression(struct lexer *lexer, struct expression node);
const struct expression *new_symbol_expression(struct lexer *lexer, struct script_location location,
                                               const char *name);
