/* Program headers. They follow from the sections' addresses, unless PHDRS declares them. */
#pragma once

#include "layout/place/placer.h"

/* Lists the segments, with their addresses and sizes. Call it after each walk. */
void plan_segments(struct placer *placer);
struct segment *add_segment(struct layout *layout, uint32_t type, uint32_t flags);
void add_to_segment(struct segment *segment, const struct output_section *output);
bool stack_is_executable(const struct program *program);

/* Returns the PT_LOAD that holds the ELF header, or NULL. */
const struct segment *segment_with_file_header(const struct layout *layout);

static inline uint32_t permissions_of(const struct output_section *output)
{
    return PF_R | (output->flags & SHF_WRITE ? PF_W : 0) | (output->flags & SHF_EXECINSTR ? PF_X : 0);
}

static inline bool is_paged(const struct layout *layout)
{
    return layout->program->options->paging == PAGING_NORMAL;
}

/* Scripts compute with 64 bits. On a 32-bit target, a negative address counts down from 4 GiB. */
static inline uint64_t count_from_top(const struct layout *layout, uint64_t address)
{
    uint64_t mask = address_mask(layout->program->target->format);
    return (address | mask) == UINT64_MAX ? address & mask : address;
}

static inline bool occupies_memory(const struct output_section *output)
{
    return takes_memory(output) && output->size;
}

static inline bool has_loaded_contents(const struct output_section *output)
{
    return occupies_memory(output) && output->type != SHT_NOBITS;
}
