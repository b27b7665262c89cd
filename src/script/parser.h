/* The state that the parts of the linker script parser share. Private to this folder. */
#pragma once

#include "script/lexer.h"
#include "script/script.h"

struct parser {
    struct lexer lexer;
    struct script *script;
    const string_vector *include_directories;
    const struct open_include *innermost_include;
    unsigned include_count;
    const char *input_format; /* As set by TARGET. */
    bool has_sections;
};

/* parse_expression.c. The result is never NULL, even after an error. */
const struct expression *parse_expression(struct lexer *lexer);
const struct expression *parse_last_argument(struct lexer *lexer); /* With the ")" after it. */
/* One of the constants, or any expression. Another name with the same prefix ("PT_") is an error. */
const struct expression *parse_constant_or_expression(struct lexer *lexer, const struct named_constant *table,
                                                      const char *prefix);
const struct expression *accept_assertion(struct lexer *lexer); /* Or NULL. */
/* Completes `node`, and keeps it. */
const struct expression *new_expression(struct lexer *lexer, struct expression node);
const struct expression *new_symbol_expression(struct lexer *lexer, struct script_location location,
                                               const char *name);

/* parse_assignment.c */
bool accept_bare_assignment(struct lexer *lexer, statement_vector *statements); /* No ";" is read. */
bool accept_assignment_or_assertion(struct lexer *lexer, statement_vector *statements);

/* parse_include.c. If INCLUDE comes next, `parse_item` is called until that file ends. */
typedef void item_parser(struct parser *parser, void *destination);
bool accept_include(struct parser *parser, item_parser *parse_item, void *destination);

/* parse_commands.c */
bool accept_entry(struct parser *parser);

/* Blocks. Each starts after the "{" and reads the "}". */
void parse_sections(struct parser *parser);
void parse_section_contents(struct parser *parser, statement_vector *statements);
void parse_memory(struct parser *parser);
void parse_segments(struct parser *parser);
void parse_version_block(struct lexer *lexer, struct version_script *script);

/* parse_memory.c, after the "(". */
void parse_region_alias(struct parser *parser);
