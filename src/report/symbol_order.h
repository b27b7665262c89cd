/* --print-symbol-order: the order that a profile has given, in the form that --symbol-ordering-file reads. */
#pragma once

#include "layout/layout.h"
#include "report/printer.h"

void print_symbol_order(struct printer *printer, const struct layout *layout);
