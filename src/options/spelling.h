/* Finds the option that is meant by a name which is not in the table. Names have no leading dashes. */
#pragma once

#include <stdbool.h>

/* The long option that `name` abbreviates, or NULL if there is none or it is ambiguous. */
const char *expand_abbreviation(const char *name);

/* A hint line that names the options or -z keywords closest to `name`, or an empty string. */
const char *suggest_spelling(const char *name, bool is_keyword);
