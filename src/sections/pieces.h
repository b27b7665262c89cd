/* A merged section, cut into its strings or constants. Layout fills these in. */
#pragma once

#include "sections/section.h"

enum {
    BYTES_PER_PIECE_HINT = 64
};

struct piece {
    uint32_t start;
    uint32_t string; /* The same for equal pieces that may share an address; 0 if nothing uses it. */
};

/* A string that is stored as the end of another. */
struct guest {
    uint32_t string;
    uint32_t host;
    uint32_t offset;
};

struct piece_table {
    const struct piece *pieces; /* One more follows the last, to mark its end. */
    const uint32_t *hints;      /* The piece that holds each 64th byte. */
    uint32_t *kept;             /* The pieces that this section contributes. */
    uint32_t count;
    uint32_t kept_count;
    VECTOR(struct guest) guests; /* Of the pieces that it contributes. */
};

/* The offset may be that of the section's end. */
static inline const struct piece *piece_at(const struct merged_section *merged, uint64_t offset)
{
    offset = MIN(offset, merged->input_size - 1);
    const struct piece *piece = &merged->pieces->pieces[merged->pieces->hints[offset / BYTES_PER_PIECE_HINT]];
    /* Most searches end within these steps, which take no branch that could be mispredicted. */
    piece += piece[1].start <= offset;
    piece += piece[1].start <= offset;
    piece += piece[1].start <= offset;
    while (UNLIKELY(piece[1].start <= offset))
        piece++;
    return piece;
}

/* Before many look-ups in no order. */
/* Fetching all pieces beats one cache miss for each look-up, unless few of them are looked up. */
static inline bool is_worth_prefetching(const struct merged_section *merged, size_t look_ups)
{
    return merged->pieces->count < 8 * look_ups;
}

static inline void prefetch_pieces(const struct merged_section *merged)
{
    prefetch_range(merged->pieces->hints, merged->input_size / BYTES_PER_PIECE_HINT * sizeof(uint32_t));
    prefetch_range(merged->pieces->pieces, merged->pieces->count * sizeof(struct piece));
}
