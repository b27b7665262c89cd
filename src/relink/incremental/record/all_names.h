/* Records the names and mentions of a full link. There are no old records to reuse, so their places can be
 * worked out first, and all threads fill them. */
#pragma once

#include "relink/incremental/record/mentions.h"
#include "relink/incremental/record/recording.h"

/* `mentions` is by rank. */
void record_all_names(const struct recording *recording, const mention_vector *mentions);

/* Its `next` is left zero. The name must have a record. */
static inline struct mention_record describe_mention(const struct recording *recording, size_t rank,
                                                     const struct listed_mention *mention)
{
    const struct uses *uses = &recording->uses[rank];
    struct mention_record record = { .name = recording->names[mention->id],
                                     .object = recording->numbers[rank],
                                     .kind = mention->kind };
    if (mention->global != NONE) {
        record.first_reference = uses->first_references[mention->global];
        record.reference_count = uses->first_references[mention->global + 1] - record.first_reference;
        record.is_used = uses->is_used[mention->global];
    }
    return record;
}
