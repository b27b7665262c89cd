/* Gives segments and sections their file offsets, for ELF or for a raw image. */
#include "layout/place/offsets.h"

#include "layout/place/segments.h"

static void place_in_load(const struct elf_segment *header, struct output_section *output)
{
    uint64_t distance = output->type == SHT_NOBITS ? output->address - header->address
                                                   : output->load_address - header->load_address;
    output->file_offset = header->offset + MIN(distance, header->file_size);
    output->is_loaded = true;
}

/* As in gold, ". = ALIGN(N)" before a segment raises its p_align, which the loader respects. But contents are
 * never moved in the file for that, because boot loaders look for their signatures near its start. */
static void adopt_dot_alignment(struct elf_segment *header, uint64_t alignment)
{
    if (alignment > header->alignment && header->file_size == 0 && header->address % alignment == 0)
        header->offset = 0;
    while (alignment > header->alignment && (header->address - header->offset) % alignment)
        alignment /= 2;
    header->alignment = MAX(header->alignment, alignment);
}

/* Returns where the segment ends in the file. */
static uint64_t place_load(struct layout *layout, struct segment *segment, uint64_t offset)
{
    struct elf_segment *header = &segment->header;
    if (segment->sections.count && !segment->holds_program_headers) {
        const struct output_section *first = segment->sections.items[0];
        header->offset =
            first->is_loaded ? first->file_offset : offset + (header->address - offset) % header->alignment;
        adopt_dot_alignment(header, first->dot_alignment);
    }
    FOR_EACH(output, &segment->sections)
        place_in_load(header, writable_output(layout, *output));
    return header->file_size ? MAX(offset, header->offset + header->file_size) : offset;
}

static uint64_t place_unloaded(struct layout *layout, uint64_t offset)
{
    const struct output_section *previous = NULL;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        previous = output->is_loaded ? output : previous;
        if (output->is_loaded || !has_header(output))
            continue;
        bool stores_nothing = output->type == SHT_NOBITS || output->size == 0;
        if (stores_nothing && (output->flags & SHF_ALLOC) && previous) {
            output->file_offset = previous->file_offset + (previous->type == SHT_NOBITS ? 0 : previous->size);
        } else {
            output->file_offset = align_up(offset, output->alignment);
            offset = output->file_offset + (stores_nothing ? 0 : output->size);
        }
    }
    return offset;
}

static void place_program_headers(const struct layout *layout, struct elf_segment *header)
{
    const struct elf_format *format = layout->program->target->format;
    header->offset = format->header.size;
    header->file_size = header->memory_size = size_of_headers(layout) - header->offset;
    header->alignment = format->word_size;
    FOR_EACH(load, &layout->segments) {
        if (load->header.type == PT_LOAD && load->holds_program_headers) {
            header->address = load->header.address + (header->offset - load->header.offset);
            header->load_address = load->header.load_address + (header->offset - load->header.offset);
            return;
        }
    }
    report_error("PHDRS has a PT_PHDR, but no PT_LOAD that holds the program headers");
}

/* Places a segment other than PT_LOAD. Tools expect its offset to agree with its address, even if it has no
 * contents. */
static void place_other(struct layout *layout, struct segment *segment)
{
    struct elf_segment *header = &segment->header;
    if (header->type == PT_PHDR)
        place_program_headers(layout, header);
    else if (segment->sections.count)
        header->offset =
            segment->sections.items[0]->file_offset + (header->address - segment->sections.items[0]->address);
    if (header->type != PT_TLS || segment->sections.count == 0)
        return;
    if (header->file_size == 0)
        header->offset += (header->address - header->offset) % header->alignment;
    FOR_EACH(output, &segment->sections) {
        if ((*output)->type == SHT_NOBITS || header->file_size == 0)
            writable_output(layout, *output)->file_offset =
                header->offset + ((*output)->address - header->address);
    }
}

static void lay_out_elf(struct layout *layout)
{
    const struct elf_format *format = layout->program->target->format;
    uint64_t offset = size_of_headers(layout);
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        if (segment->header.type == PT_LOAD && segment->holds_program_headers)
            offset = place_load(layout, segment, offset);
    }
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        if (segment->header.type == PT_LOAD && !segment->holds_program_headers)
            offset = place_load(layout, segment, offset);
    }
    layout->section_headers_offset = align_up(place_unloaded(layout, offset), format->word_size);
    layout->file_size =
        layout->section_headers_offset + (uint64_t)layout->header_count * format->section.size;
    if (!has_section_table(layout))
        layout->file_size = layout->section_headers_offset = offset;
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        if (segment->header.type != PT_LOAD)
            place_other(layout, segment);
    }
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        if (segment->given_load_address.given)
            segment->header.load_address = segment->given_load_address.value;
    }
    if (layout->file_size > address_mask(format))
        report_error("the output is too large for a 32-bit file");
}

/* A raw image starts at the lowest LMA that has contents, and ends with the last contents. */
static void lay_out_image(struct layout *layout)
{
    uint64_t start = UINT64_MAX;
    FOR_EACH(output, &layout->outputs) {
        if (has_loaded_contents(*output))
            start = MIN(start, (*output)->load_address);
    }
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        if (has_loaded_contents(output)) {
            output->file_offset = output->load_address - start;
            layout->file_size = MAX(layout->file_size, output->file_offset + output->size);
        }
    }
}

void lay_out_file(struct layout *layout)
{
    if (layout->raw_image)
        lay_out_image(layout);
    else
        lay_out_elf(layout);
}
