/* The one walk over a section's relocations. The scan, the final pass, --emit-relocs and updates all take
 * relaxed relocations from a cursor, so they cannot disagree about what a relocation has become. */
#pragma once

#include "relocate/relax.h"
#include "sections/frames.h"

struct relocation_cursor {
    const struct relocation_rules *rules;
    const struct input_section *section;
    const uint32_t *symbol_ids;
    const struct elf_relocation *next; /* A caller may step over those that have a usual_action. */
    struct code_site site;             /* Code is rewritten only if the caller sets its `output`. */
    bool relaxes;                      /* Not in a section that is not loaded, and not for -r. */
};

enum relocation_fault {
    FAULT_NONE,
    FAULT_WRONG_CODE, /* The instructions are not those that the psABI prescribes. */
    FAULT_NO_LEADER,  /* It is paired, but no relocation that leads a pair is at its label. */
};

struct relaxed_relocation {
    const struct elf_relocation *record;
    const struct howto *original; /* The record's own row. */
    struct fixup fixup;           /* Its row describes the field. */
    /* The value comes from this row, at this offset, with this record's symbol. They are the relocation's
     * own, unless it is paired: then they and the fixup's addend are those of its leader. */
    const struct howto *formula;
    uint64_t formula_offset;
    const struct elf_relocation *formula_record;
    uint32_t symbol; /* An id. Zero unless the cursor `relaxes`, since the index may not have been checked. */
    enum relocation_fault fault;
};

/* It has no relocations until aim_cursor gives it some. */
static inline void start_cursor(struct relocation_cursor *cursor, const struct relocation_rules *rules,
                                const struct input_section *section)
{
    cursor->rules = rules;
    cursor->section = section;
    cursor->symbol_ids = object_of(rules->program, section)->source->symbol_ids;
    cursor->next = NULL;
    cursor->site = (struct code_site){
        .input = section->contents,
        .size = section->kind == SECTION_FRAMES ? 0 : section->size,
        .alignment = section->kind == SECTION_FRAMES ? 1 : section_alignment(section),
        .options = &rules->program->options->processor,
        .word_size = rules->target->format->word_size,
        .may_relax = rules->may_relax,
        .is_code = section->flags & SHF_EXECINSTR,
        .position_independent = rules->position_independent,
    };
    if (UNLIKELY(section->is_shrunk))
        cursor->site.size = input_size(rules->program, section);
    cursor->relaxes = is_allocated(section) && !rules->is_relocatable;
}

static inline void aim_cursor(struct relocation_cursor *cursor, const struct elf_relocation *first,
                              size_t count)
{
    cursor->next = first;
    cursor->site.relocations_end = first + count;
}

static inline size_t relocations_left(const struct relocation_cursor *cursor)
{
    return cursor->site.relocations_end - cursor->next;
}

/* The part of take_relocation for a row with TERM_PAIRED. */
void follow_leader(struct relocation_cursor *cursor, struct relaxed_relocation *relocation);

/* The next relocation as it stands in the input. */
SPECIALIZED void peek_relocation(const struct relocation_cursor *cursor,
                                 struct relaxed_relocation *relocation)
{
    const struct elf_relocation *record = cursor->next;
    const struct howto *howto = howto_of(cursor->rules->target, record->info);
    *relocation = (struct relaxed_relocation){
        .record = record,
        .original = howto,
        .fixup = { howto, record->offset, record->addend, 1 },
        .formula = howto,
        .formula_offset = record->offset,
        .formula_record = record,
        .symbol = cursor->relaxes ? cursor->symbol_ids[relocation_symbol(record)] : 0,
    };
}

SPECIALIZED void relax_relocation(struct relocation_cursor *cursor, struct relaxed_relocation *relocation)
{
    const struct symbol *symbol = &cursor->rules->program->symbols[relocation->symbol];
    if (!may_be_relaxed(relocation->original, symbol))
        return;
    cursor->site.relocation = relocation->record;
    if (!relax_fixup(cursor->rules, &cursor->site, symbol, &relocation->fixup))
        relocation->fault = FAULT_WRONG_CODE;
    relocation->formula = relocation->fixup.howto;
    relocation->formula_offset = relocation->fixup.offset;
}

/* Relaxes the next relocation, and moves past all those that it then stands for. */
SPECIALIZED void take_relocation(struct relocation_cursor *cursor, struct relaxed_relocation *relocation)
{
    peek_relocation(cursor, relocation);
    if (UNLIKELY(relocation->original->term == TERM_PAIRED) && cursor->relaxes)
        follow_leader(cursor, relocation);
    else if (cursor->relaxes)
        relax_relocation(cursor, relocation);
    cursor->next += relocation->fixup.consumed;
}

/* After take_relocation, once placement has begun: makes the relocation, and the code, what shrinking has
 * made of them. Offsets remain those of the input. */
void follow_shortening(const struct relocation_cursor *cursor, struct relaxed_relocation *relocation);

/* Whether it still takes its value from its leader, after relaxation. */
static inline bool is_paired(const struct relaxed_relocation *relocation)
{
    return relocation->fixup.howto->term == TERM_PAIRED;
}

static inline enum action action_of(const struct relocation_cursor *cursor,
                                    const struct relaxed_relocation *relocation)
{
    return choose_action(cursor->rules, relocation->formula,
                         &cursor->rules->program->symbols[relocation->symbol],
                         cursor->section->flags & SHF_WRITE);
}

/* Whether its value is simply TERM + addend - ORIGIN, with no part for the loader. */
static inline bool is_computed_by_linker(const struct relocation_cursor *cursor,
                                         const struct relaxed_relocation *relocation)
{
    enum action action = action_of(cursor, relocation);
    return (action == ACTION_NONE || action == ACTION_FIX_ADDRESS)
           && !(cursor->rules->program->symbols[relocation->symbol].flags & SYMBOL_DISCARDED);
}

/* Goes through the records of an .eh_frame section that stay in the output, each with its own relocations. */
struct record_cursor {
    const struct frame_record *record;
    const struct frame_record *end;
    const struct record_place *place;
};

static inline struct record_cursor first_record(const struct program *program,
                                                const struct input_section *section,
                                                const struct record_place *places)
{
    uint32_t first = section->frames->first_record;
    uint32_t count = section->frames->record_count;
    if (count == 0)
        return (struct record_cursor){ 0 };
    const struct frame_record *record = &object_of(program, section)->frames.items[first];
    return (struct record_cursor){ record, record + count, &places[first] };
}

/* `places` are those of the section's object. */
#define FOR_EACH_KEPT_RECORD(at, program, section, places) \
    for (struct record_cursor at = first_record(program, section, places); at.record != at.end; \
         at.record++, at.place++) \
        if (at.place->offset != RECORD_DROPPED)

/* Leads from offsets in the input to offsets in what remains of the section. */
static inline int64_t record_shift(struct record_cursor at)
{
    return (int64_t)at.place->offset - at.record->offset;
}

/* Leaves out an FDE's distance to its function, which the unwind tables work out themselves. False if that
 * leaves nothing, as it usually does. */
static inline bool aim_at_record(struct relocation_cursor *cursor, const struct frame_record *record)
{
    uint32_t skipped = record->points_by_distance;
    if (skipped == record->relocation_count)
        return false;
    aim_cursor(cursor, frame_relocations(cursor->rules->program->sections, record) + skipped,
               record->relocation_count - skipped);
    return true;
}
