/* Reads scripts and lists in the forms that editors save: with CRLF, byte-order marks and so on. */
#pragma once

#include "base/mapped_file.h"

bool is_utf16(const struct mapped_file *file);

/* Whether it is UTF-8 or 8-bit text. */
bool is_text(const struct mapped_file *file);

/* The file as a terminated string, without byte-order marks; a lone CR becomes LF, and CRLF stays.
 * Reports an error and returns NULL if it is not text. */
const char *text_of_file(const struct mapped_file *file);

/* Maps the file and returns its text_of_file. `role`, such as "version script", describes it in errors. */
const char *read_text_file(const char *path, const char *role);

/* Splits the text into trimmed lines, leaving out empty ones and those that start with '#'. */
string_vector list_lines(const char *text);
