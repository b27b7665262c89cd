/* Drops the bytes of .debug_str that no fragment uses. The rest keep their order, so a string's new offset is
 * the number of used bytes before it. */
#pragma once

#include "debug/compact/model.h"

struct kept_strings {
    const struct compaction *compaction;
    const struct linked_section *plain;
    struct ranked_set used;
};

/* Returns the generator of the new section. */
const struct generator *keep_used_strings(struct kept_strings *strings, const struct compaction *compaction);

static inline uint32_t kept_string_offset(const struct kept_strings *strings, uint32_t plain)
{
    return plain < strings->plain->size ? members_before(&strings->used, plain) : plain;
}
