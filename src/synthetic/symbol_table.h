/* .symtab and .strtab. Each share of an object's symbols, and each library, contributes a run of locals, a
 * run of globals, and their names. */
#pragma once

#include "script/symbol_list.h"
#include "synthetic/slots.h"

struct listed_symbol {
    const char *name;
    uint32_t length;
    uint32_t id;
};

/* The symbols of one share or library that go on one side of the table's divide. */
struct symbol_run {
    VECTOR(struct listed_symbol) symbols;
    uint64_t names_size;
};

struct symbol_table_plan {
    const struct slots *slots;
    const struct processor_needs *processor;
    struct symbol_list *retained; /* NULL without --retain-symbols-file. */
    size_t runs_per_side;
    struct symbol_run *runs; /* Those of locals, then those of globals. */
    /* By part: the null and section symbols, the runs, and the processor's symbols. */
    uint64_t *record_offsets;
    uint64_t *name_offsets;
    atomic_bool has_gnu_extensions;
    const struct output_section *output; /* NULL if symbols are stripped. */

    /* Only where relocations are kept. */
    VECTOR(const struct output_section *) sections; /* Those with a symbol. */
    uint32_t *section_symbols;                      /* By header index. */
    const struct output_section *
        *groups;       /* By symbol id, for a signature that is defined in its group section. */
    uint32_t *indexes; /* By symbol id; zero if it is not listed. */
};

/* After sections are arranged. Appends the output sections, unless symbols are stripped. */
void plan_symbol_table(struct symbol_table_plan *plan, struct layout *layout, const struct slots *slots,
                       const struct processor_needs *processor);

struct part_range {
    size_t first;
    size_t end;
};

/* The parts that hold an object's locals or its globals, and those that hold the imports. */
struct part_range parts_of_object(const struct symbol_table_plan *plan, uint32_t rank, bool globals);
struct part_range parts_of_libraries(const struct symbol_table_plan *plan);

static inline bool keeps_relocations(const struct options *options)
{
    return options->kind == OUTPUT_RELOCATABLE || options->emit_relocations;
}
