/* The state in which one section's relocations are applied. */
#pragma once

#include "relocate/apply.h"
#include "relocate/complaints.h"

enum {
    REMEMBERED_LEADERS = 4,
};

struct applied_leader {
    uint64_t place;
    uint64_t value;
};

struct patcher {
    const struct relocator *relocator;
    const struct program *program;
    const struct layout *layout;
    uint32_t id;
    struct relocation_cursor cursor;
    struct field_writer writer;
    /* Where input offset zero would be, in the buffer and in memory. */
    uint8_t *bytes;
    uint64_t address;
    uint64_t input_size;
    /* The latest few, which spares most paired relocations the search for theirs. */
    struct applied_leader leaders[REMEMBERED_LEADERS];
    size_t leader_count;
};

static inline struct reference reference_of(const struct patcher *patcher,
                                            const struct elf_relocation *relocation)
{
    return (struct reference){ patcher->id, patcher->cursor.symbol_ids[relocation_symbol(relocation)],
                               relocation->offset };
}

SPECIALIZED void patch_field(struct patcher *patcher, const struct elf_relocation *relocation,
                             const struct howto *howto, uint64_t offset, uint64_t value, bool big_endian)
{
    enum field_outcome outcome = write_field(&patcher->writer, howto, relocation->info, patcher->bytes,
                                             offset, patcher->input_size, value, big_endian);
    if (UNLIKELY(outcome != FIELD_WRITTEN))
        report_field(patcher->program, reference_of(patcher, relocation), howto, outcome, &patcher->writer);
}

static inline void report_outside(const struct patcher *patcher, const struct elf_relocation *relocation,
                                  const struct howto *howto)
{
    complain(patcher->program, reference_of(patcher, relocation), howto,
             "points outside a section of merged strings or constants");
}
