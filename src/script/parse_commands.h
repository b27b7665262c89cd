/* Parses a linker script: its outermost level is here, and each kind of block has its own file. */
#pragma once

#include "script/script.h"

/* `path` and `text` must outlive the script. INCLUDE looks in the current directory, then in
 * `include_directories` (may be NULL), then along SEARCH_DIR. False after reporting an error. */
bool parse_script(struct script *script, const char *path, const char *text,
                  const string_vector *include_directories);

/* Any script that is parsed from now on is an implicit one. */
void end_explicit_scripts(struct script *script);

/* The names in the first OUTPUT_FORMAT, if there is one. Nothing else of the script is parsed. */
string_vector peek_at_output_formats(const char *path, const char *text);

struct parser;

/* Parses ENTRY, if that comes next. */
bool accept_entry(struct parser *parser);
