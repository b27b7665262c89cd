/* Sets of addresses, for sifting the long tables of the old output. */
#pragma once

#include "base/sort.h"
#include "relink/incremental/update/round.h"

/* The keys are the starts of ranges that do not overlap, in order, and the values are their ends. */
struct ranges {
    const struct keyed *items;
    size_t count;
    /* The tables are mostly in order, so the last answer is kept with the stretch for which it holds. */
    uint64_t stretch_start;
    uint64_t stretch_size;
    bool is_stretch_inside;
};

/* Sorts the items. */
struct ranges make_ranges(struct keyed *items, size_t count);

/* The ranges whose old table entries are dropped because the round makes them anew: those of the relinked
 * objects and the synthetic sections, in one output section, or in all for NONE. */
struct ranges find_renewed_ranges(const struct round *round, uint32_t output);

/* The offsets that the relinked and the removed objects had in one output section. */
struct ranges find_old_places(const struct round *round, uint32_t output);

void find_stretch(struct ranges *ranges, uint64_t address);

static inline bool is_in_ranges(struct ranges *ranges, uint64_t address)
{
    if (address - ranges->stretch_start >= ranges->stretch_size)
        find_stretch(ranges, address);
    return ranges->is_stretch_inside;
}

/* A header of zeros if the output has no such table. */
static inline const struct elf_section *old_table(const struct round *round, enum synthetic_section which)
{
    return &round->update->old.sections[round->update->state.root.synthetic_places[which].output];
}

/* What the ordinary phases have made of a table that an update only adds to. */
const uint8_t *generate_new_entries(const struct round *round, enum synthetic_section which, uint64_t *size);
