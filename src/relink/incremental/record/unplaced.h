/* The names of the sections that have no place in the output, though a later edit could call for one: those
 * that are empty and have no output section, and those that --gc-sections has dropped but a __start_ or
 * __stop_ symbol would keep. No record says which objects have them, so such an edit gets a full link. */
#pragma once

#include "link.h"
#include "relink/incremental/store/state.h"

/* Adds those of the link's objects to the ones that are recorded. */
void record_unplaced_sections(struct state *state, const struct layout *layout);

/* NULL if there are no such sections with that name. */
const struct unplaced_record *find_unplaced(struct state *state, const char *name);
