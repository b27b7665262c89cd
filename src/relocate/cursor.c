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
static const struct elf_relocation *leader_at_label(const struct relocation_cursor *cursor,
                                                    const struct relaxed_relocation *relocation)
{
    const struct program *program = cursor->rules->program;
    const struct symbol *label = &program->symbols[relocation->symbol];
    if (&program->sections[label->section] != cursor->section)
        return NULL;
    const struct elf_relocation *leader = find_leader(
        cursor->section, program->target, symbol_offset(program, label) + relocation->record->addend);
    uint32_t symbol_count = object_of(program, cursor->section)->source->table.count;
    return leader && relocation_symbol(leader) < symbol_count ? leader : NULL;
}

void follow_leader(struct relocation_cursor *cursor, struct relaxed_relocation *relocation)
{
    const struct elf_relocation *record = leader_at_label(cursor, relocation);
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
    relocation->fixup.addend = leader.fixup.addend;
    relax_relocation(cursor, relocation);
    if (is_paired(relocation)) {
        relocation->formula = leader.formula;
        relocation->formula_offset = leader.formula_offset;
    }
}

void follow_shortening(const struct relocation_cursor *cursor, struct relaxed_relocation *relocation)
{
    const struct program *program = cursor->rules->program;
    if (!cursor->section->is_shrunk)
        return;
    const struct elf_relocation *all = cursor->section->relocations;
    const struct shortening *shortening =
        find_shortening(shrunk_of(program, cursor->section - program->sections), relocation->record - all);
    if (!shortening)
        return;
    relocation->fixup.howto = shortening->howto;
    relocation->fixup.addend = shortening->addend;
    if (!is_paired(relocation)) {
        relocation->formula = shortening->howto;
        relocation->formula_offset = relocation->fixup.offset;
    }
    if (cursor->site.output)
        program->target->shrinking->rewrite(cursor->site.output + relocation->fixup.offset, shortening);
}
