/* .rela.dyn, .rela.plt and .relr.dyn: the work that is left to the loader. */
#pragma once

#include "synthetic/relocation_order.h"

struct dynamic_relocations {
    const struct dynamic_symbols *symbols;
    run_vector runs;
    uint64_t counts[CLASS_COUNT];
    bool has_text_relocations;
    bool has_static_tls;

    struct relocation_order order; /* Set after layout. */
    VECTOR(uint64_t) packed_words;
    struct elf_relocation *android_records;
    byte_vector android_table;
};

void size_dynamic_relocations(struct dynamic_relocations *relocations, const struct dynamic_symbols *symbols,
                              struct program *program);

/* Call it once sections have addresses. Returns true if .relr.dyn had to grow, so that they must be placed
 * again. */
bool order_dynamic_relocations(struct dynamic_relocations *relocations, struct program *program);

/* For --pack-dyn-relocs=android. Call it after that, once symbols have addresses too. Returns true if
 * .rela.dyn had to grow. */
bool pack_android_table(struct dynamic_relocations *relocations, struct program *program);

/* Those at the start of .rela.dyn. */
uint64_t count_relative_relocations(const struct dynamic_relocations *relocations);
