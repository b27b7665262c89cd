/* Matches arguments against the option table. As in gold, a long option takes one dash or two, and its
 * argument follows "=" or a space. A one-letter option's argument may also be joined to it. */
#pragma once

#include "options/options.h"

/* Exits after --help and --version. False after reporting an error. */
bool parse_options(struct options *options, int argument_count, char **arguments);

/* Call it once the options about warnings have taken effect. */
void warn_of_unknown_keywords(const struct options *options);

/* The rest are for the handlers of options. parse_number and parse_keyword return what is wrong, or NULL. */
void add_input_argument(struct options *options, enum argument_kind kind, const char *text);
const char *parse_number(const char *text, int base, uint64_t *value);
const char *parse_keyword(struct options *options, const char *keyword);

/* The place of `word` among the '|'-separated choices, or -1. */
int find_choice(const char *choices, const char *word);
