/* Makes the final bytes of a block: copied, relocated or generated. */
#pragma once

#include "output/blocks.h"
#include "relocate/apply.h"

/* `to` has room for the block's size. */
void render_block(const struct relocator *relocator, const struct block_plan *plan, const struct block *block,
                  uint8_t *to);
