/* A mergeable section (SHF_MERGE), cut into pieces. A piece is one string or constant. */
#pragma once

#include "base/scheduler.h"
#include "sections/section.h"
#include "sections/string_pool.h"

#include <string.h>

enum {
    /* A section is handled in stretches of this size, so that threads can share it and offsets fit in 15
     * bits. */
    STRETCH_SIZE = 1 << 15,
    STRETCHES_PER_TASK = 32,
    BYTES_PER_PIECE_HINT = 64,
    STARTS_PER_STEP = 8,
};

struct piece {
    uint32_t start;
    uint32_t string; /* Its id in the string pool, which equal pieces share; 0 if nothing uses it. */
};

struct kept_string {
    uint32_t id;
    uint32_t length;
};

/* Tail merging: a string that is stored as the end of a longer one. */
struct tail_string {
    uint32_t string;
    uint32_t longer;
    uint32_t offset;
};

/* The pieces that start in one stretch, numbered from 1. Piece 0 is the last one that starts in an earlier
 * stretch. */
struct piece_stretch {
    /* For each block of 64 bytes, the number of the last piece that starts before it. */
    const uint16_t *hints;
    /* Offsets within the stretch, followed by STARTS_PER_STEP copies of STRETCH_SIZE that stop a search. */
    const uint16_t *starts;
    uint32_t *strings;
    uint32_t count;
    uint32_t carried_start; /* Where piece 0 starts, as an offset in the section. */

    /* Set by layout: the strings that this stretch keeps, and where they go in the shrunken section. */
    struct kept_string *kept;
    uint32_t kept_count;
    uint64_t kept_offset;
    uint64_t kept_size;
    VECTOR(struct tail_string) tails;
};

struct piece_table {
    const struct string_pool *pool;
    uint32_t stretch_count;
    struct piece_stretch stretches[];
};

struct uncut_section {
    const struct mapped_file *file; /* Where the contents came from. */
    const uint8_t *contents;        /* If these are strings, the last one is terminated. */
    uint32_t size;
    uint32_t entry_size;
    bool has_strings;
    uint32_t kind; /* Pieces share ids only with those of the same kind. */
};

/* This needs only the section and the pool, so it may be done as soon as the file exists. */
struct piece_table *cut_into_pieces(struct string_pool *pool, const struct uncut_section *section);

/* Sets each stretch's piece 0 from the stretches before it. */
void carry_pieces_over(struct piece_table *table);

static inline uint32_t piece_length(const struct string_pool *pool, const struct piece_stretch *stretch,
                                    uint32_t number)
{
    if (number < stretch->count)
        return stretch->starts[number + 1] - stretch->starts[number];
    /* The last piece may reach into later stretches. */
    return pooled_at(pool, stretch->strings[number])->length;
}

/* Visits all stretches, in parallel only if there are many. Most sections are too small for that to pay. */
static inline void share_stretches(const struct piece_table *table, range_function *visit_stretches,
                                   void *context)
{
    if (table->stretch_count <= STRETCHES_PER_TASK)
        visit_stretches(context, 0, table->stretch_count);
    else
        parallel_for_ranges(table->stretch_count, STRETCHES_PER_TASK, visit_stretches, context);
}

/* Counts how many of the next STARTS_PER_STEP starts are at or before `offset`. One 64-bit subtraction
 * compares four of them, in 16-bit lanes. */
static inline unsigned count_starts_reached(const uint16_t *starts, uint32_t offset)
{
    const uint64_t lanes = 0x0001000100010001;
    uint64_t packed[STARTS_PER_STEP / 4];
    memcpy(packed, starts, sizeof packed);
    uint64_t reached = 0;
    for (size_t i = 0; i < ARRAY_LENGTH(packed); i++)
        reached += ((STRETCH_SIZE + offset) * lanes - packed[i]) / STRETCH_SIZE & lanes;
    return reached * lanes >> 48;
}

/* Like piece_at, but returns the address of the string id, so that the caller can prefetch it. */
SPECIALIZED const uint32_t *find_piece(const struct merged_section *merged, uint64_t offset, uint32_t *start)
{
    offset = MIN(offset, merged->input_size - 1);
    const struct piece_stretch *stretch = &merged->pieces->stretches[offset / STRETCH_SIZE];
    uint32_t within = offset % STRETCH_SIZE;
    size_t number = stretch->hints[within / BYTES_PER_PIECE_HINT];
    /* Nearly all searches end within one step, which takes no branch that could be mispredicted. */
    unsigned reached;
    do
        number += reached = count_starts_reached(&stretch->starts[number + 1], within);
    while (UNLIKELY(reached == STARTS_PER_STEP));
    *start = LIKELY(number) ? offset - within + stretch->starts[number] : stretch->carried_start;
    return &stretch->strings[number];
}

/* Returns the piece that contains the offset. The section's end counts as part of the last piece. */
static inline struct piece piece_at(const struct merged_section *merged, uint64_t offset)
{
    uint32_t start;
    uint32_t string = *find_piece(merged, offset, &start);
    return (struct piece){ start, string };
}

/* Fetching all pieces beats one cache miss for each look-up, unless few of them are looked up. */
static inline bool is_worth_prefetching(const struct merged_section *merged, size_t look_ups)
{
    return merged->input_size / (8 * BYTES_PER_PIECE_HINT) < look_ups;
}

/* Call it before many look-ups in random order. */
void prefetch_pieces(const struct merged_section *merged);
