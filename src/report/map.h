/* -Map: the link map. Tools parse it, so the headings and columns are GNU ld's, apart from gold's heading
 * "Memory map". */
#pragma once

#include "layout/layout.h"
#include "report/printer.h"

void print_map(struct printer *printer, const struct layout *layout);
