/* The reports themselves. Each is described in its own file. */
#pragma once

#include "report/printer.h"
#include "report/reports.h"

void print_dependencies(struct printer *printer, const struct program *program);
void print_extractions(struct printer *printer, const struct program *program);
void print_symbol_counts(struct printer *printer, const struct program *program);
void print_cross_references(struct printer *printer, const struct program *program);
void print_why_live(struct printer *printer, const struct program *program);
void print_map(struct printer *printer, const struct layout *layout);
void print_sizes(struct printer *printer, const struct layout *layout);
void print_size_map(struct printer *printer, const struct layout *layout);
void print_startup(struct printer *printer, const struct link_results *results);

/* An archive member that is linked. The last two are NULL if that is for --whole-archive. */
struct extraction {
    const char *member;
    const char *puller;
    const char *symbol;
};

typedef VECTOR(struct extraction) extraction_vector;

/* In order, from before link-time optimization and after. */
extraction_vector list_extractions(const struct program *program);
