/* Records the names and mentions of a full link. There are no old records to reuse, so the names get their
 * places first, and all threads then write straight to the file. */
#pragma once

#include "relink/incremental/record/mentions.h"
#include "relink/incremental/record/recording.h"

void record_all_names(const struct recording *recording);

/* Its `next` is left zero. The name must have a record. */
static inline struct mention_record describe_mention(const struct recording *recording, size_t rank,
                                                     const struct listed_mention *mention)
{
    const struct uses *uses = &recording->uses[rank];
    struct mention_record record = { .name = recording->names[mention->id],
                                     .object = recording->numbers[rank],
                                     .kind = mention->kind };
    if (mention->global != NONE) {
        record.is_used = atomic_load_explicit(&uses->is_used[mention->global], memory_order_relaxed);
        record.has_references =
            atomic_load_explicit(&uses->has_references[mention->global], memory_order_relaxed);
    }
    return record;
}
