/* --out-implib: an object with nothing but absolute symbols, against which another program can be linked. */
#pragma once

#include "report/printer.h"
#include "synthetic/slots.h"

void print_import_library(struct printer *printer, const struct slots *slots);
