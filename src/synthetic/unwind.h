/* The output's .eh_frame, and .eh_frame_hdr. Each input's .eh_frame stays a member of the output section,
 * less the FDEs of dead functions and the CIEs that an earlier one has. */
#pragma once

#include "base/sort.h"
#include "layout/offset_map.h"
#include "sections/frames.h"
#include "synthetic/plt_frames.h"

/* Sizes within .eh_frame_hdr. */
enum {
    INDEX_HEADER_SIZE = 12,
    INDEX_ENTRY_SIZE = 8,
};

struct object_unwind {
    struct record_place *places; /* Parallel to the object's records. */
    VECTOR(struct cie_key) cies;
    uint32_t indexed_count;
    uint64_t first_indexed;
};

struct unwind {
    const struct layout *layout;
    struct object_unwind *objects; /* By rank. */
    uint32_t first_section;        /* The first section that has records, or zero if none has. */
    struct plt_unwind plt;
    uint64_t
        inherited_count; /* In an update, the entries of the old index that stay. It merges them in itself. */
    uint64_t inherited_start; /* In an update, the address of .eh_frame. */
    uint64_t indexed_count;
    const struct keyed *index; /* After layout: the addresses of functions and of their FDEs, in order. */
};

/* Drops the records that are not needed, and sets the sections' sizes. Unless `shares_cies` is set, each
 * object keeps its own CIEs, so that an update can replace all of its records. */
void size_unwind_tables(struct unwind *unwind, struct layout *layout, bool shares_cies,
                        struct program *program);

/* Adds the PLT's records, and sizes .eh_frame_hdr. Call it once the PLT has its size. */
void complete_unwind_tables(struct unwind *unwind, const struct slots *slots, struct program *program);

/* Call it once symbols have addresses. */
void sort_unwind_index(struct unwind *unwind);

/* Copies the records that stay. Their relocations are still to be applied. */
void copy_frames(const struct unwind *unwind, uint32_t id, uint8_t *to);

/* The address of the code that a live FDE describes, even if another object's definition of that function's
 * name has won. */
static inline uint64_t function_address(const struct layout *layout, const struct frame_record *fde)
{
    return address_at(layout, fde->function, fde->function_offset)
           & address_mask(layout->program->target->format);
}
