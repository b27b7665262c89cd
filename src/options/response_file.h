#pragma once

#include "base/vector.h"

#include <stdbool.h>

/* Appends the arguments, with each @FILE replaced by the words in it. False after reporting an error. */
bool expand_response_files(string_vector *words, int argument_count, char **arguments);

/* Their paths, as files_read() has them. */
const string_vector *response_files_read(void);
