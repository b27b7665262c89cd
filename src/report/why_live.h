/* --why-live: prints a shortest chain of references from a symbol back to a GC root. */
#pragma once

#include "report/printer.h"
#include "symbols/program.h"

void print_why_live(struct printer *printer, const struct program *program);
