/* What the linker says about itself. Build systems read these texts, so their shape is fixed. */
#pragma once

#include <stdbool.h>

void print_version(bool with_targets);
void print_help(void);

/* Builds such as glibc's cut it from between the two rules, edit it, and give it back with -T. */
void print_default_script(void);

/* The option list of the man page, in roff. */
void print_manual_options(void);

/* The text of docs/options.md. */
void print_options_page(void);
