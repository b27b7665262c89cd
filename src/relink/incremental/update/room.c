/* When a section that is not loaded outgrows its room, either it or the next one moves to the end of the
 * file, whichever is smaller. The room that falls vacant goes to the section before it, so little is copied
 * or lost:
 *
 *     before                  | .debug_info      | .debug_abbrev | .debug_str   |
 *     .debug_info has grown   | .debug_info                      | .debug_str   | .debug_abbrev |
 */
#include "relink/incremental/update/room.h"

#include "layout/outputs.h"

enum {
    LEAST_TO_SPARE = KIB,
    /* New room is aligned for what later edits may add to it. */
    LEAST_ALIGNMENT = 64,
};

static uint64_t end_of_room(const struct round *round, uint32_t output)
{
    return round->headers[output].offset + round->outputs[output].capacity;
}

static bool has_room_in_file(const struct round *round, uint32_t output)
{
    return can_move_in_file(&round->headers[output]) && round->outputs[output].capacity;
}

static uint64_t end_of_sections(const struct round *round)
{
    uint64_t end = 0;
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        if (has_room_in_file(round, output))
            end = MAX(end, end_of_room(round, output));
    }
    return end;
}

enum side {
    BEFORE,
    AFTER,
};

/* The nearest section on that side that is not loaded, or zero. */
static uint32_t neighbour_of(const struct round *round, uint32_t output, enum side side)
{
    uint32_t nearest = 0;
    uint64_t least_distance = UINT64_MAX;
    for (uint32_t other = 1; other < round->update->old.section_count; other++) {
        uint64_t own = round->headers[output].offset;
        uint64_t offset = round->headers[other].offset;
        uint64_t distance = side == AFTER ? offset - own : own - offset;
        if (has_room_in_file(round, other) && (side == AFTER ? offset > own : offset < own)
            && distance < least_distance) {
            nearest = other;
            least_distance = distance;
        }
    }
    return nearest;
}

/* .symtab is rewritten from its start, and relies on the old entries beyond its size so far. */
static uint64_t size_in_use(const struct round *round, uint32_t output)
{
    return MAX(round->headers[output].size, round->update->old.sections[output].size);
}

static uint64_t with_room_to_spare(uint64_t size)
{
    return size + size / 4 + LEAST_TO_SPARE;
}

static void move_to_end(struct round *round, uint32_t output)
{
    struct patched_file *file = &round->update->output;
    struct elf_section *header = &round->headers[output];
    uint64_t offset = align_up(end_of_sections(round), MAX(header->alignment, LEAST_ALIGNMENT));
    uint32_t heir = round->outputs[output].capacity ? neighbour_of(round, output, BEFORE) : 0;
    if (heir)
        round->outputs[heir].capacity = end_of_room(round, output) - round->headers[heir].offset;
    uint64_t size = size_in_use(round, output);
    uint8_t *bytes = allocate(size);
    read_patched(file, header->offset, bytes, size);
    patch_slack(file, header->offset, NULL, size);
    grow_patched_file(file, offset + size);
    patch_slack(file, offset, bytes, size);
    header->offset = offset;
    round->outputs[output].capacity = MIN(round->outputs[output].capacity, with_room_to_spare(size));
}

static void grow_in_file(struct round *round, uint32_t output, uint64_t size)
{
    const struct elf_file *old = &round->update->old;
    struct patched_file *file = &round->update->output;
    uint64_t *capacity = &round->outputs[output].capacity;
    if (!round->has_moved_section_headers)
        patch_bytes(file, old->header->sections_offset, NULL, old->size - old->header->sections_offset);
    round->has_moved_section_headers = true;
    if (*capacity == 0)
        move_to_end(round, output);
    uint64_t evicted = 0;
    while (*capacity < size) {
        uint32_t next = neighbour_of(round, output, AFTER);
        if (next)
            evicted += round->outputs[next].capacity;
        bool stays = next && neighbour_of(round, next, AFTER) && evicted < *capacity;
        if (next)
            move_to_end(round, stays ? next : output);
        else
            *capacity = with_room_to_spare(size);
    }
    grow_patched_file(file, end_of_sections(round));
}

void resize_output(struct round *round, uint32_t output, uint64_t size)
{
    if (size > round->outputs[output].capacity && !can_move_in_file(&round->headers[output]))
        give_up("the slack of %s is used up", output_name(round, output));
    if (size > round->outputs[output].capacity)
        grow_in_file(round, output, size);
    round->headers[output].size = size;
}

struct room take_room(struct round *round, const char *host, uint64_t size, uint64_t alignment)
{
    const struct output_section *output = find_output(&round->link.layout, host);
    if (!output || output->omitted || !(round->headers[output->index].flags & SHF_ALLOC))
        give_up("the output has no %s", host);
    struct elf_section *header = &round->headers[output->index];
    struct output_record *record = &round->outputs[output->index];
    uint64_t wanted = 2 * size + LEAST_TO_SPARE;
    alignment = MAX(alignment, LEAST_ALIGNMENT);
    if (record->capacity - record->end < wanted + alignment
        || alignment > round->link.layout.common_page_size)
        give_up("the slack of %s is used up", host);
    uint64_t end = header->address + record->capacity;
    uint64_t address = (end - wanted) & -alignment;
    record->capacity = address - header->address;
    header->size = MIN(header->size, record->capacity);
    return (struct room){ address, header->offset + (header->type == SHT_NOBITS ? 0 : record->capacity),
                          end - address };
}

uint64_t place_section_headers(struct round *round)
{
    const struct elf_file *old = &round->update->old;
    if (!round->has_moved_section_headers && old->section_count == old->header->section_count)
        return old->header->sections_offset;
    uint64_t offset = align_up(end_of_sections(round), old->format->word_size);
    uint64_t end = offset + old->section_count * old->format->section.size;
    if (end > address_mask(old->format))
        give_up("the output would be too large for a 32-bit file");
    grow_patched_file(&round->update->output, end);
    return offset;
}
