#include "relink/incremental/update/ranges.h"

#include "layout/generator.h"
#include "relink/incremental/update/lists.h"

struct ranges make_ranges(struct keyed *items, size_t count)
{
    return (struct ranges){ .items = sort_by_key(items, count), .count = count };
}

struct ranges find_renewed_ranges(const struct round *round, uint32_t output)
{
    place_vector places = { 0 };
    FOR_EACH(place, &round->old_places)
        PUSH(&places, *place);
    add_old_entries(round, &places);
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++)
        PUSH(&places, round->update->state.root.synthetic_places[which]);
    VECTOR(struct keyed) ranges = { 0 };
    FOR_EACH(place, &places) {
        const struct elf_section *header = &round->headers[place->output];
        bool has_addresses =
            (header->flags & SHF_ALLOC) && !((header->flags & SHF_TLS) && header->type == SHT_NOBITS);
        uint64_t start = header->address + place->offset;
        if (has_addresses && place->capacity && (output == NONE || output == place->output))
            PUSH(&ranges, (struct keyed){ start, start + place->capacity });
    }
    return make_ranges(ranges.items, ranges.count);
}

struct ranges find_old_places(const struct round *round, uint32_t output)
{
    VECTOR(struct keyed) ranges = { 0 };
    FOR_EACH(place, &round->old_places) {
        if (place->output == output && place->capacity)
            PUSH(&ranges, (struct keyed){ place->offset, place->offset + place->capacity });
    }
    return make_ranges(ranges.items, ranges.count);
}

void find_stretch(struct ranges *ranges, uint64_t address)
{
    size_t before = count_keys_up_to(ranges->items, ranges->count, address);
    struct keyed last = before ? ranges->items[before - 1] : (struct keyed){ 0 };
    uint64_t next_start = before < ranges->count ? ranges->items[before].key : UINT64_MAX;
    ranges->is_stretch_inside = address < last.value;
    ranges->stretch_start = ranges->is_stretch_inside ? last.key : last.value;
    ranges->stretch_size = (ranges->is_stretch_inside ? last.value : next_start) - ranges->stretch_start;
}

const uint8_t *generate_new_entries(const struct round *round, enum synthetic_section which, uint64_t *size)
{
    const struct generator *generator = synthetic_section(&round->link.layout, which)->generator;
    *size = generated_size(generator);
    uint8_t *bytes = allocate(*size);
    for (size_t part = 0; part < generator->part_count; part++)
        generator->write(generator->context, part, bytes + generator->part_offsets[part]);
    return bytes;
}
