/* What one object's mention of a name does to the symbol. */
#pragma once

#include "symbols/add_symbols.h"

/* One or zero. There must be a group. A branch on whether the mention has one would often be mispredicted. */
static inline uint32_t is_in_discarded_group(const struct group *groups, struct mention mention)
{
    uint32_t number = mention.group;
    uint32_t discarded = groups[MAX(number, 1) - 1].discarded;
    return MIN(discarded, number);
}

/* The object's mention as it counts in this link. A definition in a discarded COMDAT group is only a
 * reference. */
static inline struct mention mention_of(const struct object *object, uint32_t index)
{
    struct mention mention = object->mentions[index - object->table.first_global];
    if (object->groups.count)
        mention.strength &= is_in_discarded_group(object->groups.items, mention) - 1;
    if (UNLIKELY(object->hides_definitions) && mention.strength != STRENGTH_UNDEFINED)
        mention.visibility = stricter_visibility(mention.visibility, STV_HIDDEN);
    return mention;
}

SPECIALIZED void prefetch_mentions(const struct object *object, uint32_t begin, uint32_t end)
{
    prefetch_range(object->mentions + (begin - object->table.first_global),
                   (end - begin) * sizeof(struct mention));
    prefetch_range(object->symbol_ids + begin, (end - begin) * sizeof(uint32_t));
}

static inline void take_ownership(struct symbol *symbol, enum strength strength, uint32_t file,
                                  uint32_t index)
{
    symbol->strength = strength;
    symbol->file = file;
    symbol->index = index;
}

/* Applies a mention on one thread. It must be called in link order. */
void resolve_mention(struct resolver *resolver, uint32_t rank, uint32_t index);

/* A faster way to call that for all of an object's mentions. The object must have no common symbols and must
 * not hide its definitions. Call prepare_marks once beforehand. */
void prepare_marks(struct resolver *resolver);
void resolve_new_mentions(struct resolver *resolver, uint32_t rank);

/* Each key is the place of a mention: its object's rank in the upper half, and its index in the lower. */
typedef VECTOR(struct keyed) place_vector;

/* Applies an object's mentions with indexes in [begin, end), on any thread and in any order. The few that
 * need resolve_mention are added to `left_over`. */
void merge_mentions(struct resolver *resolver, uint32_t rank, uint32_t begin, uint32_t end,
                    place_vector *left_over);
