#pragma once

#include "relink/incremental/incremental.h"
#include "relocate/apply.h"
#include "relocate/scan.h"
#include "synthetic/dynamic.h"
#include "synthetic/headers.h"

/* The tables of all phases. Only the driver and an incremental update see them together. */
struct link {
    const struct options *options;
    struct inputs inputs;
    struct early_strings *early_strings;
    struct program program;
    struct liveness liveness;
    struct scanner scanner;
    struct layout layout;
    struct unwind unwind;
    struct processor_needs processor;
    struct slots slots;
    struct dynamic_symbols dynamic_symbols;
    struct dynamic_relocations dynamic_relocations;
    struct dynamic_section dynamic;
    struct symbol_table_plan symbol_table;
    struct kept_relocations kept;
    struct headers headers;
    struct relocator relocator;
    struct file_key written;
    const char *obstacle_to_updates;
};

/* False if an error was reported, and then there is no new output. */
bool link_program(const struct options *options);

/* For an update, which runs some of the phases by their names, and renders sections itself. */
void run_phase(struct link *link, const char *name);
void prepare_relocator(struct link *link);
