/* --print-startup: what the loader will do with the output before main, and what runs after it. */
#pragma once

#include "report/printer.h"
#include "report/reports.h"

void print_startup(struct printer *printer, const struct link_results *results);
