/* The output, cut into blocks that fit the cache. One task copies, relocates, hashes and writes a block.
 * The cuts depend on the layout alone. */
#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

enum {
    BLOCK_SIZE = 256 * KIB
};

enum piece_kind {
    PIECE_MEMBERS, /* Whole input sections, and the padding after each. */
    PIECE_PARTS,   /* Of a generator. */
    PIECE_SLICE,   /* Of one large input section. */
    PIECE_PADDING,
};

struct output_piece {
    enum piece_kind kind;
    uint64_t file_offset;
    uint64_t size;
    const struct output_section *output; /* NULL for the headers. */
    const struct generator *generator;
    struct section_slice slice;
    uint32_t first; /* Member or part. */
    uint32_t count;
};

struct block {
    uint64_t file_offset;
    uint64_t size;
    uint32_t first_piece;
    uint32_t piece_count;
};

struct block_plan {
    VECTOR(struct output_piece) pieces; /* In order of offset. */
    VECTOR(struct block) blocks;
};

/* What no block covers is zero. */
void plan_file_blocks(struct block_plan *plan, const struct headers *headers);

/* These blocks cover the section without a gap. */
void plan_section_blocks(struct block_plan *plan, const struct layout *layout,
                         const struct output_section *output);

/* Whether the section's bytes are in the file. */
bool is_stored(const struct layout *layout, const struct output_section *output);
