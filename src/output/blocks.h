/* Cuts the output into blocks that fit in the cache. One task copies, relocates, hashes and writes each
 * block. The cuts depend only on the layout, never on the number of threads. */
#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

enum {
    BLOCK_SIZE = 256 * KIB
};

enum piece_kind {
    PIECE_MEMBERS, /* Whole input sections, and the padding after each. */
    PIECE_PARTS,   /* Consecutive parts of a generated table. */
    PIECE_SLICE,   /* A slice of one large input section. */
    PIECE_PADDING,
};

struct output_piece {
    enum piece_kind kind;
    uint64_t file_offset;
    uint64_t size;
    const struct output_section *output; /* NULL for the headers. */
    const struct generator *generator;
    struct section_slice slice;
    uint32_t first; /* The index of the first member or part. */
    uint32_t count;
};

struct block {
    uint64_t file_offset;
    uint64_t size;
    const struct output_piece *pieces; /* Sorted by file offset. */
    size_t piece_count;
};

struct block_plan {
    VECTOR(struct block) blocks;
};

/* Plans the whole file. Bytes that no block covers are zero. */
void plan_file_blocks(struct block_plan *plan, const struct headers *headers);

/* Plans one section, for compression. Its blocks cover it without a gap. */
void plan_section_blocks(struct block_plan *plan, const struct layout *layout,
                         const struct output_section *output);

/* Whether the section's bytes are in the file. */
bool is_stored(const struct layout *layout, const struct output_section *output);
