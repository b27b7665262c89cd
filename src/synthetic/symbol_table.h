/* .symtab and .strtab. Each file contributes a run of locals, a run of globals, and their names. */
#pragma once

#include "synthetic/slots.h"

struct listed_symbol {
    const char *name;
    uint32_t length;
    uint32_t id;
};

/* The symbols of one file that go on one side of the table's divide. */
struct symbol_run {
    VECTOR(struct listed_symbol) symbols;
    uint64_t names_size;
};

struct symbol_table_plan {
    const struct slots *slots;
    const struct processor_needs *processor;
    size_t file_count;
    struct symbol_run *runs; /* Each file's locals, then each file's globals. */
    /* By part: the null symbol, the runs, and the processor's symbols. */
    uint64_t *record_offsets;
    uint64_t *name_offsets;
    atomic_bool has_gnu_extensions;
};

/* After sections are arranged. Appends the output sections, unless symbols are stripped. */
void plan_symbol_table(struct symbol_table_plan *plan, struct layout *layout, const struct slots *slots,
                       const struct processor_needs *processor);
