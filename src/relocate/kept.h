/* Relocations that stay in the output, for -r and --emit-relocs, and the section groups of -r. */
#pragma once

#include "relocate/fixups.h"
#include "synthetic/symbol_table.h"
#include "synthetic/unwind.h"

struct kept_relocations {
    const struct relocation_rules *rules;
    const struct unwind *unwind;
    const struct symbol_table_plan *symbols;
    struct scratch *scratches;              /* By thread. */
    const struct output_section **sections; /* By header index: the relocations for that section, or NULL. */
};

/* Before sections are arranged: how many groups the output will have. */
uint32_t count_surviving_groups(const struct layout *layout);

/* Once the symbol table is planned: appends the relocation sections, the groups and the stack note. */
void plan_kept_relocations(struct kept_relocations *kept, struct layout *layout,
                           const struct relocation_rules *rules, const struct unwind *unwind,
                           const struct symbol_table_plan *symbols);
void plan_groups(const struct kept_relocations *kept, struct layout *layout);

/* For -r without explicit addends: updates the addends in a copy of the section. */
void rebase_implicit_addends(const struct kept_relocations *kept, uint32_t section, uint8_t *to);
