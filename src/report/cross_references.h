/* --cref: lists each global that an object mentions, with the file that defines it and then the files that
 * use it. */
#pragma once

#include "report/printer.h"
#include "symbols/program.h"

void print_cross_references(struct printer *printer, const struct program *program);
