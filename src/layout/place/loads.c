/* Divides the sections among PT_LOAD segments, and decides whether the headers are loaded. */
#include "layout/place/loads.h"

#include "base/sort.h"
#include "layout/place/segments.h"

static bool can_join(const struct layout *layout, const struct segment *segment,
                     const struct output_section *output)
{
    const struct output_section *last = segment->sections.items[segment->sections.count - 1];
    uint64_t page = layout->max_page_size;
    uint64_t end = last->load_address + last->size;
    if (last->load_address - last->address != output->load_address - output->address
        || output->load_address < end)
        return false;
    /* One page of memory cannot be mapped twice. */
    if (is_paged(layout) && (end - 1) / page == output->load_address / page)
        return true;
    /* A gap within RELRO would make the loader's mprotect fail. */
    if (last->is_relro && output->is_relro && !layout->follows_script)
        return true;
    bool skips_page = output->load_address / page > divide_rounding_up(end, page);
    if (skips_page || last->unique_segment || output->unique_segment
        || (last->type == SHT_NOBITS && output->type != SHT_NOBITS))
        return false;
    if (!is_paged(layout))
        return true;
    uint32_t differing = segment->header.flags ^ permissions_of(output);
    if (layout->separates_code && (differing & PF_X))
        return false;
    /* In a script's layout, read-only data may join the writable segment before it. */
    return !(differing & PF_W) || (layout->follows_script && !(output->flags & SHF_WRITE));
}

/* Returns how far before the first section the ELF and program headers are loaded, or zero if they are not.
 * Sets `*apart` if they need a segment of their own. */
static uint64_t distance_to_headers(struct placer *placer, const struct output_section *first, bool *apart)
{
    const struct layout *layout = placer->layout;
    uint64_t page = layout->max_page_size;
    bool is_wanted = placer->asks_for_headers || layout->segments.count;
    uint64_t size = room_for_headers(placer);
    *apart = layout->separates_code && (first->flags & SHF_EXECINSTR);
    if (!is_paged(layout) || layout->raw_image || MIN(first->load_address, first->address) < size
        || (!is_wanted && first->load_address % page < size % page))
        return 0;
    uint64_t start = (first->load_address - size) & -page;
    if (!layout->follows_script && !first->fixed_address.given && first->address - size >= layout->image_base
        && first->address == first->load_address)
        start = layout->image_base & -layout->common_page_size;
    if ((start + size - 1) / page == first->load_address / page) {
        *apart &= start >= page && layout->follows_script;
        start -= *apart ? page : 0;
    } else {
        *apart |= !layout->follows_script && (first->flags & SHF_WRITE);
    }
    return first->load_address - start <= first->address ? first->load_address - start : 0;
}

/* The segment for the first section. The headers go into it, or into one of their own. */
static struct segment *add_first_load(struct placer *placer, const struct output_section *first)
{
    bool apart;
    uint64_t distance = distance_to_headers(placer, first, &apart);
    struct segment *segment = add_segment(placer->layout, PT_LOAD, PF_R);
    if (distance == 0)
        return segment;
    segment->holds_file_header = segment->holds_program_headers = true;
    segment->header.address = first->address - distance;
    segment->header.load_address = first->load_address - distance;
    return apart ? add_segment(placer->layout, PT_LOAD, PF_R) : segment;
}

void plan_loads(struct placer *placer)
{
    struct layout *layout = placer->layout;
    struct keyed *order = scratch_reserve(&placer->load_order, layout->outputs.count * sizeof *order);
    size_t count = 0;
    for (size_t i = 0; i < layout->outputs.count; i++) {
        if (occupies_memory(layout->outputs.items[i]))
            order[count++] = (struct keyed){ layout->outputs.items[i]->load_address, i };
    }
    order = sort_by_key(order, count);
    struct segment *segment = NULL;
    for (size_t i = 0; i < count; i++) {
        struct output_section *output = writable_output(layout, layout->outputs.items[order[i].value]);
        if (!segment)
            segment = add_first_load(placer, output);
        else if (!can_join(layout, segment, output))
            segment = add_segment(layout, PT_LOAD, PF_R);
        segment->header.flags |=
            permissions_of(output) | (output->unique_segment ? output->unique_segment->flags : 0);
        add_to_segment(segment, output);
    }
    /* PT_PHDR may describe only headers that are in memory. */
    if (layout->segments.count && layout->segments.items[0].header.type == PT_PHDR
        && !segment_with_file_header(layout))
        memmove(WRITABLE(layout->segments.items), layout->segments.items + 1,
                --layout->segments.count * sizeof(struct segment));
}
