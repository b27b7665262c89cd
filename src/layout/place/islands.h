/* An island is room between input sections for the stubs that relocate/adjust/loop.c explains. It is not a
 * section: it is attached to a member of its output section, and moves with that member. */
#pragma once

#include "base/search.h"
#include "layout/layout.h"

/* Where a thunk or a landing pad leads. This is also its key, so it has no padding. */
struct stub_route {
    const struct stub_kind *kind;
    const struct output_section *output; /* With `first_member`, the territory whose branches may share it. */
    int64_t addend;
    uint32_t symbol;
    uint32_t term; /* enum term */
    uint64_t first_member;
};

struct stub {
    const struct stub_kind *kind;
    struct island *island;
    uint64_t offset;  /* In the island. */
    const char *name; /* Set once placement has settled. */
    /* For a thunk or a landing pad. */
    const struct stub_route *route;
    struct stub *next_on_route;
    const struct stub *landing_pad; /* NULL if the thunk goes straight to its destination. */
};

/* An instruction that has to move to a stub, to avoid a processor erratum. */
struct patch {
    uint32_t section;
    uint64_t offset;
    const struct erratum *erratum;
    struct stub *stub;
    /* Set before the output is written. */
    bool is_used; /* Relaxation may have made the instruction harmless, and then it stays. */
    uint8_t branch[PATCHED_INSTRUCTION_SIZE];
};

struct island {
    uint32_t member; /* An index in its output section's members. */
    bool precedes;   /* The island comes before that member, not after it. */
    uint64_t address;
    uint64_t alignment;
    uint64_t size;
    uint64_t granule; /* The room that it takes is rounded up to a multiple of this. */
    VECTOR(struct stub *) stubs;
    struct stub *bypass; /* The first of the stubs, if the target has that kind. */
    uint8_t *contents;   /* Set before the output is written. */
};

/* The members among which a section's stubs must lie: those of its rule in a script, which may have put
 * symbols around them, and otherwise the whole output section. */
struct territory {
    const struct output_section *output;
    uint32_t first_member;
    uint32_t end_member;
};

struct territory territory_of(const struct layout *layout, uint32_t section);

/* An island of the section's territory in which a new stub of this kind is within reach of a `branch` at
 * `place`. It is made if need be. NULL if the section is too large for that. */
struct island *choose_island(struct layout *layout, uint32_t section, uint64_t place,
                             const struct howto *branch, const struct stub_kind *kind);

struct stub *add_stub(struct island *island, const struct stub_kind *kind);

/* NULL if there is none. */
struct island *find_island(const struct output_section *output, uint32_t member, bool precedes);

void sort_islands(struct output_section *output);

/* The index of the last member that starts at the address or before it, or else zero. */
uint32_t member_at(const struct layout *layout, const struct output_section *output, uint64_t address);

/* The section's first patch at or after the offset, or the end of the layout's patches. */
struct patch *first_patch_from(const struct layout *layout, uint32_t section, uint64_t offset);

/* NULL if the instruction at this offset has none. */
const struct patch *find_patch(const struct layout *layout, uint32_t section, uint64_t offset);

/* The index of the first island that ends after the address. They must be sorted. */
static inline size_t first_island_from(const struct output_section *output, uint64_t address)
{
    struct island *const *islands = output->islands.items;
    return FIRST_NOT_BEFORE(i, 0, output->islands.count, islands[i]->address + islands[i]->size <= address);
}

static inline uint64_t stub_address(const struct stub *stub)
{
    return stub->island->address + stub->offset;
}

static inline uint64_t room_for_island(const struct island *island)
{
    return align_up(island->size, island->granule);
}

/* How far a branch with this howto reaches, in the shorter of its two directions. */
static inline uint64_t reach_of(const struct howto *branch)
{
    return MIN(branch->bias, branch->span - branch->bias) << branch->shift;
}

static inline uint64_t distance_between(uint64_t left, uint64_t right)
{
    return MAX(left, right) - MIN(left, right);
}
