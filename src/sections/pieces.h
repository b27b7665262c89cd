/* A merged section, cut into its strings or constants. */
#pragma once

#include "base/scheduler.h"
#include "sections/section.h"
#include "sections/string_pool.h"

#include <string.h>

enum {
    /* A section is handled in stretches, so that threads can share it and offsets fit in 15 bits. */
    STRETCH_SIZE = 1 << 15,
    STRETCHES_PER_TASK = 32,
    BYTES_PER_PIECE_HINT = 64,
    STARTS_PER_STEP = 8,
};

struct piece {
    uint32_t start;
    uint32_t string; /* The same for equal pieces that may share an address; 0 if nothing uses it. */
};

struct kept_string {
    uint32_t id;
    uint32_t length;
};

/* A string that is stored as the end of another. */
struct guest {
    uint32_t string;
    uint32_t host;
    uint32_t offset;
};

/* The pieces that start in one stretch, numbered from 1. Number 0 is the last of an earlier stretch. */
struct piece_stretch {
    const uint16_t *hints;  /* For each 64 bytes, the last piece that starts before them. */
    const uint16_t *starts; /* Within the stretch. After the last comes a step's worth of STRETCH_SIZE. */
    uint32_t *strings;
    uint32_t count;
    uint32_t carried_start; /* Of number 0, within the section. */

    /* Set by layout: the strings that the stretch contributes, and where in its section they go. */
    struct kept_string *kept;
    uint32_t kept_count;
    uint64_t kept_offset;
    uint64_t kept_size;
    VECTOR(struct guest) guests;
};

struct piece_table {
    const struct string_pool *pool;
    uint32_t stretch_count;
    struct piece_stretch stretches[];
};

struct uncut_section {
    const struct mapped_file *file; /* Where the contents came from. */
    const uint8_t *contents;        /* Strings end in a whole zero character. */
    uint32_t size;
    uint32_t entry_size;
    bool has_strings;
    uint32_t kind; /* Pieces share ids only with those of the same kind. */
};

/* Depends on nothing but the section and the pool, so it may be done as soon as the file exists. */
struct piece_table *cut_into_pieces(struct string_pool *pool, const struct uncut_section *section);

/* Gives each stretch its piece number 0, as the stretches before it now have it. */
void carry_pieces_over(struct piece_table *table);

/* Most sections are too small to be worth a parallel loop. */
static inline void share_stretches(const struct piece_table *table, range_function *visit_stretches,
                                   void *context)
{
    if (table->stretch_count <= STRETCHES_PER_TASK)
        visit_stretches(context, 0, table->stretch_count);
    else
        parallel_for_ranges(table->stretch_count, STRETCHES_PER_TASK, visit_stretches, context);
}

/* How many of the next starts are at or before `offset`. Each is a 16-bit lane of a subtraction. */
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

/* The first half of piece_at, for a loop that overlaps the cache misses of the second. */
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

/* The offset may be that of the section's end. */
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

/* Before many look-ups in no order. */
void prefetch_pieces(const struct merged_section *merged);
