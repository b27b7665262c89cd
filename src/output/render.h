/* Makes the final bytes of a block: copied, relocated or generated. */
#pragma once

#include "output/blocks.h"
#include "relocate/apply.h"

/* `to` has room for the block's size. */
void render_block(const struct relocator *relocator, const struct block *block, uint8_t *to);

/* Renders one whole input section. */
void render_section(const struct relocator *relocator, uint32_t id, uint8_t *to);

/* Of two ranges of bytes at these positions, copies what they have in common. */
static inline void copy_overlap(uint8_t *to, uint64_t to_position, uint64_t to_size, const uint8_t *from,
                                uint64_t from_position, uint64_t from_size)
{
    uint64_t start = MAX(to_position, from_position);
    uint64_t end = MIN(to_position + to_size, from_position + from_size);
    if (start < end)
        memcpy(to + (start - to_position), from + (start - from_position), end - start);
}
