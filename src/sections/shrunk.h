/* Code from which the linker may remove bytes. Its `contents` and relocations stay as they were read. */
#pragma once

#include "sections/section.h"

enum {
    KEEPS_ITS_FORM = UINT8_MAX,
    NO_GROUP = UINT32_MAX,
};

/* A relocation whose code has other forms, or that marks padding. */
struct candidate_site {
    const struct short_form *forms; /* NULL for padding. */
    uint32_t relocation;            /* Its index. */
    uint32_t offset;
    uint32_t symbol;
    int32_t addend; /* For padding, its size in the input. */
    /* For an upper or a lower part: the index of the first lower part that goes with it. NO_GROUP means that
     * an upper part has to stay. */
    uint32_t group;
    uint8_t term;      /* enum term */
    uint8_t shrinking; /* enum shrinking */
    uint8_t choice;    /* An index into `forms`, or KEEPS_ITS_FORM. */
    bool needs_upper;  /* In the first of a group: some lower part keeps its form. */
};

struct deletion {
    uint32_t offset; /* The input offset of the first byte that is removed. */
    uint32_t total;  /* The bytes that this and the section's earlier deletions remove. */
};

struct shrunk_section {
    uint32_t section;
    uint32_t input_size;
    uint32_t count;
    bool has_upper_parts;
    /* Parallel, and in order of offset and of relocation. A deletion may be of no bytes. */
    struct candidate_site *sites;
    struct deletion *deletions;
};

static inline const struct short_form *chosen_form(const struct candidate_site *site)
{
    return site->choice == KEEPS_ITS_FORM ? NULL : &site->forms[site->choice];
}

/* The bytes that the deletions before this one remove. The index may be that of their end. */
static inline uint32_t removed_before(const struct shrunk_section *shrunk, size_t index)
{
    return index ? shrunk->deletions[index - 1].total : 0;
}

/* Maps an input offset to one in the shrunken section. An offset among removed bytes maps to what follows
 * them. */
static inline uint64_t offset_in_shrunk(const struct shrunk_section *shrunk, uint64_t offset)
{
    if (offset == 0 || offset <= shrunk->deletions[0].offset)
        return offset;
    /* This binary search has no branch to mispredict, as it is made for millions of labels. */
    size_t last = 0;
    for (size_t count = shrunk->count; count > 1; count -= count / 2)
        last += shrunk->deletions[last + count / 2].offset < offset ? count / 2 : 0;
    struct deletion deletion = shrunk->deletions[last];
    return offset - MIN(removed_before(shrunk, last) + (offset - deletion.offset), deletion.total);
}

/* NULL unless the relocation with this index is a candidate. */
const struct candidate_site *find_site(const struct shrunk_section *shrunk, uint32_t relocation);

/* Returns the row that takes the place of the relocation's `howto`, which is type 0 if its code is gone. It
 * also rewrites the code in `bytes`, a copy of the input, unless that is NULL. Nothing moves yet. */
const struct howto *rewrite_site(const struct target *target, const struct shrunk_section *shrunk,
                                 const struct candidate_site *site, const struct howto *howto,
                                 uint8_t *bytes);

/* Copies what remains of `input_size` bytes. */
void copy_remaining_bytes(const struct shrunk_section *shrunk, const uint8_t *from, uint8_t *to);
