/* The room that each output section has. One that is loaded cannot move, so it has only its slack. One that
 * is not loaded can grow by any amount. */
#pragma once

#include "relink/incremental/update/round.h"

static inline const char *output_name(const struct round *round, uint32_t output)
{
    return elf_section_name(&round->update->old, output);
}

static inline bool can_move_in_file(const struct elf_section *header)
{
    return !(header->flags & SHF_ALLOC) && header->type != SHT_NOBITS && header->type != SHT_NULL;
}

/* It may change the file offset of any section that is not loaded, or give up. */
void resize_output(struct round *round, uint32_t output, uint64_t size);

struct room {
    uint64_t address;
    uint64_t offset;
    uint64_t size;
};

/* Takes at least `size` bytes, and some to spare, from the end of the slack of the output section `host`. */
struct room take_room(struct round *round, const char *host, uint64_t size, uint64_t alignment);

/* Once all sizes are final. Returns the offset of the section headers, which end the file. */
uint64_t place_section_headers(struct round *round);
