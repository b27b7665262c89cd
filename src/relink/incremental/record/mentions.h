/* An object's mentions: its global symbols, and its COMDAT groups that are loaded. */
#pragma once

#include "relink/incremental/store/records.h"

struct listed_mention {
    uint32_t id;
    uint32_t global; /* The symbol's index less `first_global`; NONE for a group. */
    struct mention_kind kind;
};

typedef VECTOR(struct listed_mention) mention_vector;

/* The groups' `discarded` must be right. */
mention_vector list_mentions(const struct object *object);

/* The same, into a vector that is used again and again. */
void relist_mentions(mention_vector *mentions, const struct object *object);

/* Whether the group has an allocated section or a type unit. An update does not deduplicate the other groups,
 * such as those with the macros of a header. */
bool has_one_owner(const struct object *object, const struct group *group);

/* Whether the object has a group with the name as its signature. */
static inline bool has_group(struct mention_kind kind)
{
    return kind.flags & (MENTION_OF_GROUP | MENTION_NAMES_ITS_GROUP);
}

/* Each kind of mention has a bit of its own, and the lowest bit stands for a group. */
static inline uint64_t bit_of_kind(struct mention_kind kind)
{
    if (kind.flags & MENTION_OF_GROUP)
        return 1;
    unsigned manner = kind.flags & MENTION_IN_LOST_GROUP ? 2 : (kind.flags & MENTION_IN_GROUP) != 0;
    unsigned firmness =
        kind.strength == STRENGTH_UNDEFINED ? (kind.flags & MENTION_IS_WEAK) != 0 : kind.strength;
    return 2ULL << ((manner * (STRENGTH_STRONG + 1) + firmness) * 4 + kind.visibility) | has_group(kind);
}

static inline bool is_requirement(struct mention_kind kind)
{
    return !(kind.flags & (MENTION_OF_GROUP | MENTION_IS_WEAK))
           && effective_strength(kind) == STRENGTH_UNDEFINED;
}
