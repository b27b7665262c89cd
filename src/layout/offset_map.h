/* The one map from an offset in an input section to an address in the output.
 *
 * Most sections are copied whole, and the address is the section's plus the offset. In the others the parts
 * move separately, so that `size` is no longer the input's size:
 *
 *     merged strings   each string is wherever its first copy is, perhaps in another section
 *     unwind records   those of dead functions and repeated CIEs are gone
 *     shrunk code      the target has removed bytes
 *
 * A symbol in such a section has one of the flags SYMBOL_IN_PIECES, so that others need not look at theirs.
 */
#pragma once

#include "layout/layout.h"
#include "sections/pieces.h"

enum reach {
    REACHED,
    REACHED_NOTHING, /* What it pointed at is not in the output. */
    REACHED_OUTSIDE, /* It points past the end of a merged section. */
};

/* For any live section. The address is meaningless unless it is reached. */
enum reach map_offset(const struct layout *layout, uint32_t id, uint64_t offset, uint64_t *address);

/* A shortcut for sections that are neither merged nor .eh_frame, and so can at most have shrunk. */
static inline uint64_t address_at(const struct layout *layout, uint32_t id, uint64_t offset)
{
    return layout->section_addresses[id] + offset_after_shrinking(layout->program, id, offset);
}
