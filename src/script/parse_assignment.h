/* Parses assignments and ASSERT, which may stand anywhere in a script, and --defsym. */
#pragma once

#include "script/lexer.h"
#include "script/script.h"

bool accept_bare_assignment(struct lexer *lexer, statement_vector *statements); /* No ";" is read. */
bool accept_assignment_or_assertion(struct lexer *lexer, statement_vector *statements);

/* Appends the assignment "symbol=expression". */
bool parse_defsym(struct script *script, const char *definition);
