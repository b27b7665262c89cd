/* What a full link records about its search of the archives. */
#pragma once

#include "relink/incremental/record/recording.h"

/* Whether a name gets the same definition no matter when a member comes to require it. `position` is that of
 * the file that defines it. */
static inline bool is_indifferent_to_order(const struct name_record *name, uint32_t position,
                                           bool is_from_member)
{
    return position < name->first_offer
           || (is_from_member && !name->has_several_offers && !(name->flags & SYMBOL_IN_LIBRARY));
}

/* After the objects and symbols are recorded. */
void record_archive_search(const struct recording *recording);
