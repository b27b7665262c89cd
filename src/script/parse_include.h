/* Parses INCLUDE. The included file must hold whole items of the block in which it is named. */
#pragma once

#include "script/parser.h"

/* If INCLUDE comes next, accept_include calls `parse_item` until that file ends. */
typedef void item_parser(struct parser *parser, void *destination);
bool accept_include(struct parser *parser, item_parser *parse_item, void *destination);

/* Replaces a leading "=" or "$SYSROOT" by `sysroot`, which may be NULL. Any other path is returned itself. */
const char *expand_sysroot(const char *sysroot, const char *path);
