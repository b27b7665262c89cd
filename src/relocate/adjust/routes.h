/* Whether a branch needs a thunk, and which one it uses. The search for missing thunks and the final pass
 * both ask here, so they agree. */
#pragma once

#include "layout/place/islands.h"
#include "relocate/cursor.h"
#include "synthetic/slots.h"
#include "targets/fields.h"

struct far_branch {
    struct stub_route route;
    const struct howto *howto; /* From row_for_reach. */
    uint64_t place;
    uint32_t section;
};

/* The row that says how far a branch goes on the output's processor. */
const struct howto *row_for_reach(const struct program *program, const struct howto *howto);

static inline bool reaches(const struct program *program, const struct howto *row, uint64_t distance)
{
    return is_in_range(row, sign_extend(distance, 8 * program->target->format->word_size));
}

/* Both of the above together. */
bool is_within_reach(const struct program *program, const struct howto *howto, uint64_t distance);

static inline uint64_t entry_of(const struct stub *stub)
{
    return stub_address(stub) + stub->kind->entry_bits;
}

/* The value of a relocation at `place` that goes to the thunk. */
static inline uint64_t distance_to(const struct stub *thunk, uint64_t place)
{
    return entry_of(thunk) - thunk->kind->branch_bias - place;
}

uint64_t end_of_route(const struct slots *slots, const struct stub_route *route);

/* Where a thunk or a landing pad jumps. */
uint64_t destination_of_stub(const struct slots *slots, const struct stub *stub);

/* Gives the route the territory of the section. */
void confine_route(const struct layout *layout, struct stub_route *route, uint32_t section);

/* The kind of thunk that a branch needs, or NULL. `destination` is TERM + addend. */
const struct stub_kind *choose_thunk(const struct program *program, const struct howto *howto, uint64_t place,
                                     uint64_t destination, uint32_t section_flags);

/* Most far branches lead to a few popular functions. So each thread remembers how it has described the latest
 * ones, which holds for as long as no address changes. */
struct remembered_branch {
    const struct howto *howto; /* NULL if the entry is empty. */
    int64_t addend;
    uint64_t surroundings;
    uint32_t symbol;
    uint64_t destination;
    const struct stub *stubs; /* The latest on its route, or NULL. */
    struct far_branch far;
};

enum {
    REMEMBERED_BRANCHES = 1024
};

struct branch_memory {
    struct remembered_branch *entries; /* NULL until there is one. */
};

/* All of a branch's section that bears on its route. */
static inline uint64_t surroundings_of(const struct layout *layout, const struct input_section *section)
{
    return (uint64_t)layout->section_rules[section - layout->program->sections] << 32
           | (section->flags & ~(uint32_t)SHF_GROUP);
}

/* Returns a branch that is like the cursor's next one, if that is out of reach too; or else NULL. */
static inline const struct remembered_branch *recall_branch(const struct branch_memory *memory,
                                                            const struct layout *layout,
                                                            const struct relocation_cursor *cursor,
                                                            uint64_t place)
{
    if (!memory->entries)
        return NULL;
    const struct elf_relocation *record = cursor->next;
    uint32_t symbol = cursor->symbol_ids[relocation_symbol(record)];
    const struct remembered_branch *known = &memory->entries[symbol % REMEMBERED_BRANCHES];
    bool is_alike = known->symbol == symbol && known->howto == howto_of(cursor->rules->target, record->info)
                    && known->addend == record->addend
                    && known->surroundings == surroundings_of(layout, cursor->section)
                    && range_fits(record->offset, known->howto->size, cursor->site.size);
    return is_alike && !reaches(layout->program, known->far.howto, known->destination - place) ? known : NULL;
}

/* False if the relocation needs no thunk. */
bool describe_far_branch(const struct slots *slots, const struct relocation_cursor *cursor,
                         const struct relaxed_relocation *relocation, uint64_t place,
                         struct branch_memory *memory, struct far_branch *far);

/* Goes through the stubs of one route, from `stub` on. NULL if the branch reaches none. */
static inline const struct stub *first_in_reach(const struct program *program, const struct stub *stub,
                                                const struct howto *row, uint64_t place)
{
    while (stub && !reaches(program, row, distance_to(stub, place)))
        stub = stub->next_on_route;
    return stub;
}

/* NULL if the branch reaches none. */
const struct stub *find_stub(const struct layout *layout, const struct far_branch *far);

/* For a relocation at `place`, in a section that `uses_thunks`: changes its value if it goes to a thunk. */
void redirect_to_thunk(const struct slots *slots, const struct relocation_cursor *cursor,
                       const struct relaxed_relocation *relocation, uint64_t place,
                       struct branch_memory *memory, uint64_t *value);
