/* The options that gild --run adds to the links of a build. They reach each link in an environment variable,
 * quoted as in a response file. */
#pragma once

#include "options/options.h"

#define ADDED_OPTIONS_VARIABLE "GILD_RUN_OPTIONS"

/* Hands the words to the links that this process starts, after any that it has inherited. */
void export_added_options(const string_vector *words);

/* The words to add to a link whose own command line gave these options. Empty if they would not suit it. */
string_vector options_added_to(const struct options *options);
