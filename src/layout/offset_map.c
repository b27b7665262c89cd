/* Finds the output address of an input offset, in sections whose parts move separately. */
#include "layout/offset_map.h"

#include "sections/frames.h"

enum reach map_offset(const struct layout *layout, uint32_t id, uint64_t offset, uint64_t *address)
{
    const struct input_section *section = &layout->program->sections[id];
    if (section->kind == SECTION_MERGED) {
        if (offset > section->merged->input_size)
            return REACHED_OUTSIDE;
        struct piece piece = piece_at(section->merged, offset);
        *address = layout->string_addresses[piece.string] + (offset - piece.start);
        return piece.string ? REACHED : REACHED_NOTHING;
    }
    if (section->kind == SECTION_FRAMES)
        *address = layout->section_addresses[id]
                   + offset_among_frames(object_of(layout->program, section), section, offset);
    else
        *address = address_at(layout, id, offset);
    return REACHED;
}
