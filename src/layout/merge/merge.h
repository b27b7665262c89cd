/* Merged sections, cut into pieces. The first section to hold a piece keeps it, and stays an ordinary
 * member of its output section; later copies take its address. */
#pragma once

#include "layout/layout.h"
#include "sections/pieces.h"

/* Keeps one copy of each string and constant, and shrinks the merged sections to what they still hold. */
void merge_sections(struct layout *layout, const struct liveness *liveness, struct program *program);

static inline bool is_live_merged(const struct layout *layout, uint32_t id)
{
    return layout->program->sections[id].kind == SECTION_MERGED && is_live(layout->liveness, id);
}

/* The first stretch that holds a string. Its place is stored complemented, so that zero means none and
 * earlier stretches compare greater. */
typedef _Atomic uint64_t string_owner;

struct stretch_place {
    uint32_t section;
    uint32_t index;
};

static inline uint64_t owner_key(struct stretch_place place)
{
    return ~((uint64_t)place.section << 32 | place.index);
}

static inline struct stretch_place place_of_owner(const string_owner *owner)
{
    uint64_t place = ~atomic_load_explicit(owner, memory_order_relaxed);
    return (struct stretch_place){ place >> 32, (uint32_t)place };
}

/* Gives the pieces of merged sections their addresses, from those of the sections. */
void place_all_strings(struct layout *layout);

/* Writes `size` bytes of the shrunken section, from `offset` on. Both ends must lie on boundaries between
 * stretches. */
void write_merged_part(const struct layout *layout, const struct input_section *section, uint64_t offset,
                       uint64_t size, uint8_t *to);

static inline void write_merged_section(const struct layout *layout, const struct input_section *section,
                                        uint8_t *to)
{
    write_merged_part(layout, section, 0, section->size, to);
}
