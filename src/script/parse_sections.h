/* Parses SECTIONS: overlays, and what surrounds the braces of each output section. */
#pragma once

#include "script/parser.h"

/* Starts after the "{", and reads the "}" too. */
void parse_sections(struct parser *parser);
