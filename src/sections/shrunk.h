/* Code from which the target has removed bytes. Its `contents` and relocations stay as they were read. */
#pragma once

#include "sections/section.h"

/* One relocation's shortening. */
struct deletion {
    uint64_t offset;         /* The input offset of the first byte that is removed. */
    uint64_t removed_before; /* The bytes that the section's earlier deletions remove. */
    uint32_t relocation;     /* The index of the relocation. */
    struct shortening shortening;
};

struct shrunk_section {
    uint64_t input_size;
    VECTOR(struct deletion) deletions; /* In order of offset and of relocation. They do not overlap. */
};

static inline bool may_shrink(const struct target *target, const struct input_section *section)
{
    return target->shrinking && is_code_with_contents(section) && section->relocation_count;
}

/* Maps an input offset to one in the shrunken section. An offset among removed bytes maps to what follows
 * them. */
uint64_t offset_in_shrunk(const struct shrunk_section *shrunk, uint64_t offset);

/* NULL if the code at the relocation with this index stays as it is. */
const struct shortening *find_shortening(const struct shrunk_section *shrunk, uint32_t relocation);

/* Copies what remains of `input_size` bytes. */
void copy_remaining_bytes(const struct shrunk_section *shrunk, const uint8_t *from, uint8_t *to);
