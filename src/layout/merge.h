/* Merged sections, cut into pieces. The first section to hold a piece keeps it, and stays an ordinary
 * member of its output section; later copies take its address. */
#pragma once

#include "layout/layout.h"

enum {
    BYTES_PER_PIECE_HINT = 64
};

struct piece {
    uint32_t start;
    uint32_t string; /* Its id in the layout's table; 0 if nothing uses it. */
};

struct piece_table {
    const struct piece *pieces; /* One more follows the last, to mark its end. */
    const uint32_t *hints;      /* The piece that holds each 64th byte. */
    uint32_t *kept;             /* The pieces that this section contributes. */
    uint32_t kept_count;
};

/* The offset may be that of the section's end. */
static inline const struct piece *piece_at(const struct merged_section *merged, uint64_t offset)
{
    offset = MIN(offset, merged->input_size - 1);
    const struct piece *piece = &merged->pieces->pieces[merged->pieces->hints[offset / BYTES_PER_PIECE_HINT]];
    while (piece[1].start <= offset)
        piece++;
    return piece;
}

void place_strings(const struct layout *layout, uint32_t section);
void write_merged_section(const struct input_section *section, uint8_t *to);
