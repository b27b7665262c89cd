/* Response files: an argument @FILE stands for the words in FILE. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

/* Appends the arguments, with each @FILE replaced by the words in it. False after reporting an error. */
bool expand_response_files(string_vector *words, int argument_count, char **arguments);

/* Likewise, but each FILE is relative to `directory` unless that is NULL. */
bool expand_response_files_in(const char *directory, string_vector *words, int argument_count,
                              char **arguments);

/* The paths of the response files, spelled as in files_read(). */
const string_vector *response_files_read(void);
