/* Parses PHDRS, which declares the segments. */
#pragma once

#include "script/parser.h"

/* Starts after the "{", and reads the "}" too. */
void parse_segments(struct parser *parser);
