/* Parses MEMORY and REGION_ALIAS. */
#pragma once

#include "script/parser.h"

/* Starts after the "{", and reads the "}" too. */
void parse_memory(struct parser *parser);

/* Starts after the "(". */
void parse_region_alias(struct parser *parser);

/* By name or alias; NULL if there is none. */
const struct memory_region *find_memory_region(const struct script *script, const char *name);
