/* Parses version scripts and dynamic lists, which write their symbols in the same way. */
#pragma once

#include "script/lexer.h"
#include "script/version_script.h"

/* `path` and `text` must outlive the script. False after reporting an error. */
bool parse_version_script(struct version_script *script, const char *path, const char *text);

/* Starts after the "{", and reads the "}" too. */
void parse_version_block(struct lexer *lexer, struct version_script *script);

/* "{ name; glob*; extern "C++" { ... }; };". False after reporting an error. */
bool parse_dynamic_list(struct symbol_list *list, const char *path, const char *text);
