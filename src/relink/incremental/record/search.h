/* What the state keeps so that an update can repeat the search of archives and libraries, or see that it
 * need not. update/outlines.c explains the outlines. */
#pragma once

#include "relink/incremental/store/state.h"

/* For a full link: the sought names, and each object's outline. */
void record_outlines(struct state *state, const struct program *program);

/* After any search: which libraries it has linked, and the names that decided something. */
void record_search_outcome(struct state *state, const struct program *program);

/* The names that the options or any of the named libraries may have archives searched for. */
id_vector list_names_sought_outside_objects(struct inputs *inputs);

/* Whether the mention could have archives searched for its name. A definition becomes a reference if its
 * group is discarded. */
static inline bool may_seek(const struct object *object, struct mention mention)
{
    bool may_refer = mention.strength == STRENGTH_UNDEFINED || mention.group;
    return !mention.ignored
           && (object->has_versions || mention.strength == STRENGTH_COMMON || (may_refer && !mention.weak));
}

/* For "name@VERSION", the id of the plain name, which is then sought too. Otherwise zero. */
uint32_t unversioned_name(const struct names *names, const struct object *object, uint32_t id);
