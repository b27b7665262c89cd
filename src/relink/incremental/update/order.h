/* Gives the objects their new turns, and adds and removes records to suit. */
#pragma once

#include "relink/incremental/update/round.h"

/* An object that is linked now. */
struct chosen_object {
    uint32_t number;             /* Zero for a member that has no record. */
    uint32_t archive;            /* For a member: its archive, and its place there. Otherwise NONE. */
    uint32_t place;              /* For a plain object, its place in the sequence. */
    const struct object *source; /* It is needed only if there is no record. */
};

typedef VECTOR(struct chosen_object) chosen_vector;

/* The list is in the order of linking, and lacks the internal object. */
void adopt_order(struct update *update, const chosen_vector *objects);

/* A run is a stretch of the sequence that has only plain objects, so that nothing is searched within it.
 * Returns each plain object's run, from 1, by number. That includes those of the last link. */
const uint32_t *find_runs(struct update *update);

/* For a sequence in which plain objects have come and gone, but every run is still there. Each new object
 * is put among its neighbours, which is right unless the search turns out to be affected. Returns false,
 * having done nothing, if old objects have moved. */
bool adopt_new_runs(struct update *update);
