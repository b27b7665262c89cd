/* Makes the final bytes of a block: copied, relocated or generated. */
#pragma once

#include "output/blocks.h"
#include "relocate/apply.h"

/* `to` has room for the block's size. */
void render_block(const struct relocator *relocator, const struct block_plan *plan, const struct block *block,
                  uint8_t *to);

/* Renders one whole input section. */
void render_section(const struct relocator *relocator, uint32_t id, uint8_t *to);
