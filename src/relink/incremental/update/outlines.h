/* Repeats the search of archives and libraries with the ordinary resolver, reading few of the inputs. */
#pragma once

#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/round.h"

/* An object that the search may link. */
struct candidate {
    struct object object; /* It comes first, so that the resolver's pointer leads back here. */
    uint32_t number;      /* Zero for a member that has no record. */
    uint32_t archive;     /* For a member: its archive, and its place there. Otherwise NONE. */
    uint32_t place;       /* For a plain object, its place in the sequence. */
    bool is_read;         /* From its file, and not from an outline. */
};

static inline struct candidate *candidate_of(const struct linked_object *object)
{
    return (struct candidate *)object->source;
}

/* Searches the early part, whose objects have the turns before `turn_count`; or with NULL the whole sequence.
 * Of the result, only the lists of objects and libraries mean anything. */
const struct program *search_with_outlines(struct update *update, const struct early_part *early,
                                           uint32_t turn_count);
