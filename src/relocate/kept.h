/* Relocations that stay in the output, for -r and --emit-relocs. */
#pragma once

#include "relocate/actions.h"
#include "synthetic/symbol_table.h"
#include "synthetic/unwind.h"

struct kept_relocations {
    const struct relocation_rules *rules;
    const struct unwind *unwind;
    const struct symbol_table_plan *symbols;
    struct scratch *scratches;              /* By thread. */
    const struct output_section **sections; /* By header index: the relocations for that section, or NULL. */
    const struct relocation_table *index_table; /* For the exception index. May be NULL. */
};

/* Once the symbol table is planned: appends the relocation sections, the groups and the stack note. */
void plan_kept_relocations(struct kept_relocations *kept, struct layout *layout,
                           const struct relocation_rules *rules, const struct unwind *unwind,
                           const struct symbol_table_plan *symbols);

/* Once placement has settled, because only then does the exception index have its entries. */
void resize_kept_relocations(const struct kept_relocations *kept);

/* For -r without explicit addends: updates the addends in a copy of the section. */
void rebase_implicit_addends(const struct kept_relocations *kept, uint32_t section, uint8_t *to);
