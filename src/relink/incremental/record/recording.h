/* What is needed to write the outcome of a link into the state: all of a full link, or the last round of an
 * update. */
#pragma once

#include "relink/incremental/record/uses.h"
#include "relink/incremental/store/state.h"

struct recording {
    struct state *state;
    const struct link *link;
    const struct uses *uses;
    const uint32_t *numbers;    /* By rank; NONE for the stand-in. */
    const uint64_t *capacities; /* By section id; NULL if they are the sizes. */
    handle *names;              /* By symbol id; zero until it has a record. */
};

static inline bool is_full_link(const struct recording *recording)
{
    return recording->state->streams != NULL;
}

/* For a global name. */
static inline bool has_resolution(const struct program *program, uint32_t id)
{
    return program->symbols[id].flags & (SYMBOL_IN_OBJECT | SYMBOL_IN_LIBRARY);
}

/* A program uses few of its libraries' names. An update reads the others from the libraries again. */
static inline bool is_unused_export(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    return symbol->strength == STRENGTH_SHARED
           && !(symbol->flags & (SYMBOL_IN_OBJECT | SYMBOL_WANTED_BY_VERSION));
}

/* The last run of .symtab, which belongs to no object. */
static inline struct part_range parts_after_objects(const struct symbol_table_plan *plan)
{
    return (struct part_range){ parts_of_libraries(plan).first, plan->output->generator->part_count };
}
