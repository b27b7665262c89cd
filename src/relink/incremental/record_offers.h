/* What a full link records about its search of the archives. */
#pragma once

#include "relink/incremental/record.h"

/* Whether a name gets the same definition whenever a member comes to require it. `position` is its definer's.
 */
static inline bool is_indifferent_to_order(const struct name_record *name, uint32_t position,
                                           bool is_from_member)
{
    return position < name->first_offer
           || (is_from_member && !name->is_contested && !(name->flags & SYMBOL_IN_LIBRARY));
}

/* After the objects and the meanings of names are recorded. */
void record_offers(const struct recording *recording);
