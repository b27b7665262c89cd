/* Gives segments and sections their file offsets, for ELF or for a raw image. */
#include "layout/place/offsets.h"

#include "layout/outputs.h"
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

/* What a row of sections does to the file offset: it becomes align_up(offset + before, alignment) + after.
 * Any row has this form, so threads can measure their rows before they know where those start. */
struct advance {
    uint64_t before;
    uint64_t alignment;
    uint64_t after;
};

struct packer {
    struct layout *layout;
    size_t first_loaded;      /* The index of an output section, or SIZE_MAX. */
    struct advance *advances; /* By task. */
    uint64_t *starts;
};

static uint64_t stored_size(const struct output_section *output)
{
    return output->type == SHT_NOBITS ? 0 : output->size;
}

static bool lacks_offset(const struct output_section *output)
{
    return !output->is_loaded && has_header(output);
}

/* Whether it is empty, and so can stay at the end of the loaded section before it. */
static bool can_follow_load(const struct output_section *output)
{
    return stored_size(output) == 0 && (output->flags & SHF_ALLOC);
}

/* Returns the index of the first loaded section, or SIZE_MAX. */
static size_t place_followers(struct layout *layout)
{
    size_t first_loaded = SIZE_MAX;
    const struct output_section *previous = NULL;
    for (size_t i = 0; layout->segments.count && i < layout->outputs.count; i++) {
        struct output_section *output = writable_output(layout, layout->outputs.items[i]);
        if (output->is_loaded) {
            first_loaded = MIN(first_loaded, i);
            previous = output;
        } else if (previous && lacks_offset(output) && can_follow_load(output)) {
            output->file_offset = previous->file_offset + stored_size(previous);
        }
    }
    return first_loaded;
}

static bool is_packed(const struct packer *packer, size_t index)
{
    const struct output_section *output = packer->layout->outputs.items[index];
    return lacks_offset(output) && !(index > packer->first_loaded && can_follow_load(output));
}

static void measure_row(void *context, size_t begin, size_t end)
{
    const struct packer *packer = context;
    struct advance row = { .alignment = 1 };
    for (size_t i = begin; i < end; i++) {
        const struct output_section *output = packer->layout->outputs.items[i];
        if (!is_packed(packer, i))
            continue;
        if (output->alignment > row.alignment)
            row = (struct advance){ row.before + align_up(row.after, row.alignment), output->alignment, 0 };
        row.after = align_up(row.after, output->alignment) + stored_size(output);
    }
    packer->advances[begin / OUTPUTS_PER_TASK] = row;
}

static void pack_row(void *context, size_t begin, size_t end)
{
    const struct packer *packer = context;
    uint64_t offset = packer->starts[begin / OUTPUTS_PER_TASK];
    for (size_t i = begin; i < end; i++) {
        struct output_section *output = writable_output(packer->layout, packer->layout->outputs.items[i]);
        if (is_packed(packer, i)) {
            output->file_offset = align_up(offset, output->alignment);
            offset = output->file_offset + stored_size(output);
        }
    }
}

static uint64_t place_unloaded(struct layout *layout, uint64_t offset)
{
    size_t task_count = divide_rounding_up(layout->outputs.count, OUTPUTS_PER_TASK);
    struct packer packer = { layout, place_followers(layout), NEW_ARRAY(struct advance, task_count),
                             NEW_ARRAY(uint64_t, task_count) };
    parallel_for_ranges(layout->outputs.count, OUTPUTS_PER_TASK, measure_row, &packer);
    for (size_t task = 0; task < task_count; task++) {
        struct advance row = packer.advances[task];
        packer.starts[task] = offset;
        offset = align_up(offset + row.before, row.alignment) + row.after;
    }
    parallel_for_ranges(layout->outputs.count, OUTPUTS_PER_TASK, pack_row, &packer);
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
