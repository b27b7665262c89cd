/* A paired relocation names a label, not the symbol that it is about. On RISC-V:
 *
 *     1:  auipc a0, %pcrel_hi(x)       the leader, whose value is x - 1b
 *         ...                          any amount of code
 *         lw    a1, %pcrel_lo(1b)(a0)  takes the low bits of that same value
 *
 * The two may be in different batches of the scan or slices of the output. So the leader is looked up among
 * all of the section's input relocations and evaluated again, and nothing is carried from one to the other.
 */
#include "relocate/cursor.h"

#include "sections/relocations.h"

/* NULL if there is none that can be used. */
static const struct elf_relocation *leader_at(const struct relocation_cursor *cursor, uint32_t section,
                                              uint64_t offset)
{
    const struct program *program = cursor->rules->program;
    if (&program->sections[section] != cursor->section)
        return NULL;
    const struct elf_relocation *leader = find_leader(cursor->section, program->target, offset);
    uint32_t symbol_count = object_of(program, cursor->section)->source->table.count;
    return leader && relocation_symbol(leader) < symbol_count ? leader : NULL;
}

void follow_leader(struct relocation_cursor *cursor, struct relaxed_relocation *relocation)
{
    /* As in GNU ld, a label's addend is added to the value. A section symbol's says where the label is. */
    const struct symbol *symbol = &cursor->rules->program->symbols[relocation->symbol];
    struct chosen_offset label = choose_offset(cursor->rules->program, symbol, relocation->record->addend);
    const struct elf_relocation *record = leader_at(cursor, symbol->section, label.offset);
    if (!record) {
        relocation->fault = FAULT_NO_LEADER;
        return;
    }
    const struct elf_relocation *all = cursor->section->relocations;
    struct relocation_cursor onlooker = *cursor;
    onlooker.site.output = NULL; /* The leader's code is rewritten when its own turn comes. */
    aim_cursor(&onlooker, record, all + cursor->section->relocation_count - record);
    struct relaxed_relocation leader;
    peek_relocation(&onlooker, &leader);
    relax_relocation(&onlooker, &leader);

    relocation->symbol = leader.symbol;
    relocation->formula_record = record;
    relocation->fixup.addend = (int64_t)(leader.fixup.addend + (uint64_t)label.distance);
    relax_relocation(cursor, relocation);
    if (is_paired(relocation)) {
        relocation->formula = leader.formula;
        relocation->formula_offset = leader.formula_offset;
    }
}

static const struct howto *row_after_shrinking(const struct relocation_cursor *cursor,
                                               const struct elf_relocation *record, const struct howto *howto,
                                               uint8_t *output)
{
    const struct program *program = cursor->rules->program;
    const struct shrunk_section *shrunk = shrunk_of(program, cursor->section - program->sections);
    const struct candidate_site *site =
        find_site(shrunk, record - (const struct elf_relocation *)cursor->section->relocations);
    return site ? rewrite_site(program->target, shrunk, site, howto, output) : howto;
}

void follow_shortening(const struct relocation_cursor *cursor, struct relaxed_relocation *relocation)
{
    if (!cursor->section->is_shrunk)
        return;
    struct fixup *fixup = &relocation->fixup;
    fixup->howto = row_after_shrinking(cursor, relocation->record, fixup->howto, cursor->site.output);
    if (is_paired(relocation)) {
        relocation->formula =
            row_after_shrinking(cursor, relocation->formula_record, relocation->formula, NULL);
    } else {
        relocation->formula = fixup->howto;
        relocation->formula_offset = fixup->offset;
    }
}
