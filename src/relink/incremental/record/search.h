/* What the state keeps so that an update can repeat the search of archives and libraries, or see that it
 * need not. update/outlines.c explains the outlines. */
#pragma once

#include "relink/incremental/store/state.h"

/* The early part of a sequence. The archives that change from day to day come first on a command line, and
 * are small beside those that follow. So it often pays to search only those: see update/replan.c. The part
 * ends with an archive or a group, has no shared library, and none of its archives is named again later. */
struct early_part {
    uint32_t input_count; /* Zero if there is no such part. */
    uint32_t archive_count;
};

struct early_part find_early_part(const struct state *state, const input_vector *sequence);

/* For a full link: the sought names, and each object's outline. */
void record_outlines(struct state *state, const struct program *program);

/* After any search: which libraries it has linked, and the names that decided something. The objects
 * must have their turns. */
void record_search_outcome(struct state *state, const struct program *program);

/* The same after a search of the early part, whose objects have the turns before `turn_count`. */
void record_early_search_outcome(struct state *state, const struct program *program, uint32_t turn_count);

/* The names that the options or any of the named libraries may have archives searched for. */
id_vector list_names_sought_outside_objects(const struct inputs *inputs);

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
