/* Writes the outcome of a link into the state: all of a full link, or what an update has linked. */
#pragma once

#include "relink/incremental/state.h"
#include "relink/incremental/uses.h"

struct recording {
    struct state *state;
    const struct link *link;
    const struct uses *uses;
    const uint32_t *numbers;           /* By rank; NONE for the stand-in. */
    const uint32_t *library_positions; /* By rank, as in the full link. */
    const uint64_t *capacities;        /* By section id; NULL if they are the sizes. */
    handle *names;                     /* By symbol id; zero until it has a record. */
};

/* The symbol's record, which is made if need be. */
handle name_for(const struct recording *recording, uint32_t id);

/* The objects' mentions, references and places. */
void record_objects(const struct recording *recording);

/* What the linker's own tables were made from. */
void record_tables(const struct recording *recording);

/* Fills in what the link has made of a symbol, apart from its owner. */
void describe_meaning(const struct link *link, uint32_t id, struct name_record *record);

/* The same into the state, with the owner. */
void record_meaning(const struct recording *recording, uint32_t id);

static inline struct part_range parts_after_objects(const struct symbol_table_plan *plan)
{
    return (struct part_range){ parts_of_libraries(plan).first, plan->output->generator->part_count };
}

uint64_t address_of_claim(const struct slots *slots, struct claim claim);
uint64_t digest_of_demands(const struct linked_object *object);
