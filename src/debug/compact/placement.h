/* Decides where each live node is written: in its own unit, in a shared unit, or in both. */
#pragma once

#include "debug/compact/model.h"

/* Sets the nodes' `hosts` and `placement`, the units' `imports`, and the compaction's `guests`. */
void place_nodes(struct compaction *compaction);

/* The owner of the outermost class around an owner, or the owner itself. */
const struct node *outermost_owner(const struct compaction *compaction, const struct node *owner);

/* The shared unit that holds a shared owner. */
const struct written_unit *host_of(const struct compaction *compaction, const struct node *owner);

/* Where the offset of one of the DIEs of an owner's shared copy is kept. Only an aggregate's ordinal may be
 * other than zero. */
uint32_t *shared_offset_of(const struct compaction *compaction, struct node *owner, uint32_t ordinal);

/* Whether the node is the one from which its shared copy is made. */
static inline bool is_hosted(const struct node *node)
{
    return node->owner == node && node->hosts;
}
