#include "debug/areas.h"

#include "base/vector.h"

static void write_area_part(const void *context, size_t part, uint8_t *to)
{
    const struct generator *const *area = context;
    for (; part >= (*area)->part_count; area++)
        part -= (*area)->part_count;
    (*area)->write((*area)->context, part, to);
}

const struct generator *join_areas(const struct generator *const *areas, size_t count)
{
    VECTOR(uint64_t) offsets = { 0 };
    uint64_t start = 0;
    for (size_t area = 0; area < count; start += generated_size(areas[area++])) {
        for (size_t part = 0; part < areas[area]->part_count; part++)
            PUSH(&offsets, start + areas[area]->part_offsets[part]);
    }
    PUSH(&offsets, start);
    return generate_parts(write_area_part, areas, offsets.count - 1, offsets.items);
}
