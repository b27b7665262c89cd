/* Two tables with a line for each input: --why-extract in lld's form, and --print-symbol-counts in gold's. */
#pragma once

#include "report/printer.h"
#include "symbols/program.h"

/* An archive member that is linked. `puller` and `symbol` are NULL if --whole-archive is the reason. */
struct extraction {
    const char *member;
    const char *puller;
    const char *symbol;
};

typedef VECTOR(struct extraction) extraction_vector;

/* Lists the members in order: those linked before link-time optimization, and then those after. */
extraction_vector list_extractions(const struct program *program);
void print_extractions(struct printer *printer, const struct program *program);
void print_symbol_counts(struct printer *printer, const struct program *program);

/* --print-archive-stats, in lld's format. */
void print_archive_statistics(struct printer *printer, const struct program *program);
