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

/* Either the local or the global symbols that one share or library contributes. */
struct symbol_run {
    VECTOR(struct listed_symbol) symbols;
    uint64_t names_size;
};

/* A local symbol that only placement brings about, such as a thunk's. */
struct late_local {
    const char *name;
    const struct output_section *output;
    uint64_t address;
    uint32_t size;
    uint8_t type;
};

struct symbol_table_plan {
    const struct slots *slots;
    const struct processor_needs *processor;
    struct symbol_list *retained; /* NULL without --retain-symbols-file. */
    size_t runs_per_side;
    struct symbol_run *runs; /* First the runs of locals, then the runs of globals. */
    /* Where each part starts. The first part has the null and section symbols, then each run is a part, and
     * the last has the processor-specific symbols. */
    uint64_t *record_offsets;
    uint64_t *name_offsets;
    atomic_bool has_gnu_extensions;
    VECTOR(struct late_local) late_locals; /* They are listed with ids that follow those of all symbols. */
    struct output_section *output;         /* NULL if symbols are stripped. */
    struct output_section *large_indexes;  /* NULL if there is no .symtab_shndx. */
    struct output_section *names;

    /* The rest is set only for -r and --emit-relocs. */
    output_vector sections;    /* The sections that get a section symbol. */
    uint32_t *section_symbols; /* By section header index: the index of its symbol. */
    const struct output_section *
        *groups;       /* By symbol id: the group section in which a signature is defined. */
    uint32_t *indexes; /* By symbol id: its index in .symtab, or zero if it is not listed. */
};

/* Appends .symtab and .strtab to the output sections, unless symbols are stripped. Call it after sections are
 * arranged. */
void plan_symbol_table(struct symbol_table_plan *plan, struct layout *layout, const struct slots *slots,
                       const struct processor_needs *processor);

/* Adds it to the linker's own locals, unless the options leave it out. */
void add_late_local(struct symbol_table_plan *plan, struct late_local local);

/* After those are added, and before placement is concluded. */
void resize_symbol_table(struct symbol_table_plan *plan);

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
