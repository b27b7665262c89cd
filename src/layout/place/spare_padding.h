/* With -r, an aligned section may follow code that the final link shortens, and the output no longer says
 * where it starts. So it gets what an assembler gives to .balign: the most padding that it can come to need,
 * and a relocation that has the final link remove the surplus.
 *
 *     call f               8 bytes, which may become 4 or 2
 *     14 bytes of padding  R_RISCV_ALIGN
 *     trap:                a section with an alignment of 16 */
#pragma once

#include "layout/layout.h"

/* Sets `spare_paddings`, if the link needs them. */
void plan_spare_padding(struct layout *layout);

static inline uint32_t spare_padding_before(const struct layout *layout, uint32_t section)
{
    return layout->spare_paddings ? layout->spare_paddings[section] : 0;
}
