/* --dependency-file: writes a Makefile rule for the output. Each file that was read also gets an empty rule,
 * so that make goes on if it has been removed. */
#pragma once

#include "report/printer.h"
#include "symbols/program.h"

void print_dependencies(struct printer *printer, const struct program *program);

/* The same for any list of the files that were read. It may repeat a path, and gets sorted. */
void print_make_rules(text_buffer *text, const char *output, string_vector read);
