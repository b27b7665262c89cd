/* Parses what is between the braces of an output section: input patterns, data and fills. */
#pragma once

#include "script/parser.h"

/* Starts after the "{", and reads the "}" too. */
void parse_section_contents(struct parser *parser, statement_vector *statements);
