/* A share is all that one object puts into one output section of data. The state lists them, so that an
 * update can tell whether it has torn a table apart; see update/marked_tables.h. */
#pragma once

#include "relink/incremental/record/recording.h"

typedef VECTOR(struct share_record) share_vector;

/* For any thread, once the object's global names have records. */
share_vector list_shares(const struct recording *recording, const struct linked_object *object);

/* Replaces the stored shares of the recording's objects. `by_rank` has their new ones. */
void record_shares(const struct recording *recording, const share_vector *by_rank);

/* Whether the share lies where a full link would put it after the other. */
static inline bool continues_share(const struct share_record *share, const struct share_record *before)
{
    return !share->is_scattered && share->start == align_up(before->end, 1ULL << share->alignment_log2);
}
