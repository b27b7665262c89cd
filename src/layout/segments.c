#include "layout/segments.h"

#include <inttypes.h>
#include <stdlib.h>

static struct segment *add_segment(struct layout *layout, uint32_t type, uint32_t flags)
{
    PUSH(&layout->segments, (struct segment){ .header = { .type = type, .flags = flags, .alignment = 1 } });
    return &layout->segments.items[layout->segments.count - 1];
}

static void add_to_segment(struct segment *segment, struct output_section *output)
{
    PUSH(&segment->sections, output);
    segment->header.alignment = MAX(segment->header.alignment, output->alignment);
}

static uint32_t permissions_of(const struct output_section *output)
{
    return PF_R | (output->flags & SHF_WRITE ? PF_W : 0) | (output->flags & SHF_EXECINSTR ? PF_X : 0);
}

static void add_segment_for(struct layout *layout, uint32_t type, const char *name)
{
    struct output_section *output = find_output(layout, name);
    if (output && takes_memory(output))
        add_to_segment(add_segment(layout, type, permissions_of(output)), output);
}

static bool can_join(const struct layout *layout, const struct segment *segment,
                     const struct output_section *output)
{
    uint32_t compared = layout->program->options->separate_code ? PF_W | PF_X : PF_W;
    if (output->fixed_address.given
        || (segment->header.flags & compared) != (permissions_of(output) & compared))
        return false;
    size_t count = segment->sections.count;
    return count == 0 || segment->sections.items[count - 1]->type != SHT_NOBITS || output->type == SHT_NOBITS;
}

static void plan_loads(struct layout *layout)
{
    struct segment *segment = NULL;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = *place;
        if (!takes_memory(output))
            continue;
        /* The headers are loaded too, unless the user has chosen where the first section goes. */
        if (!segment && !output->fixed_address.given) {
            segment = add_segment(layout, PT_LOAD, PF_R);
            segment->holds_headers = true;
        }
        output->starts_segment = !segment || !can_join(layout, segment, output);
        if (output->starts_segment)
            segment = add_segment(layout, PT_LOAD, 0);
        segment->header.flags |= permissions_of(output);
        add_to_segment(segment, output);
    }
}

/* Readers step through a note segment by one alignment, so only notes that agree can share one. */
static void plan_notes(struct layout *layout)
{
    struct segment *segment = NULL;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = *place;
        if (!takes_memory(output))
            continue;
        if (output->type != SHT_NOTE) {
            segment = NULL;
            continue;
        }
        if (!segment || segment->header.alignment != output->alignment || output->starts_segment)
            segment = add_segment(layout, PT_NOTE, PF_R);
        add_to_segment(segment, output);
    }
}

static void plan_span(struct layout *layout, uint32_t type, bool (*belongs)(const struct output_section *))
{
    struct segment *segment = NULL;
    FOR_EACH(output, &layout->outputs) {
        if (!belongs(*output))
            continue;
        segment = segment ? segment : add_segment(layout, type, PF_R);
        add_to_segment(segment, *output);
    }
}

static bool is_thread_local(const struct output_section *output)
{
    return (output->flags & SHF_TLS) && (output->flags & SHF_ALLOC) && !output->omitted;
}

static bool is_protected(const struct output_section *output)
{
    return output->is_relro && takes_memory(output);
}

static bool stack_is_executable(const struct program *program)
{
    if (program->options->executable_stack != CHOICE_DEFAULT)
        return program->options->executable_stack == CHOICE_YES;
    bool wanted = false;
    FOR_EACH(object, &program->objects) {
        wanted |= object->wants_executable_stack;
        if (object->wants_executable_stack && program->options->warn_executable_stack)
            report_warning("%s: requires an executable stack", object_name(object->source));
    }
    return wanted;
}

void plan_segments(struct layout *layout)
{
    const struct output_section *interpreter = find_output(layout, ".interp");
    if (interpreter && takes_memory(interpreter) && !interpreter->fixed_address.given)
        add_segment(layout, PT_PHDR, PF_R);
    add_segment_for(layout, PT_INTERP, ".interp");
    plan_loads(layout);
    add_segment_for(layout, PT_DYNAMIC, ".dynamic");
    plan_notes(layout);
    plan_span(layout, PT_TLS, is_thread_local);
    add_segment_for(layout, PT_GNU_PROPERTY, ".note.gnu.property");
    add_segment_for(layout, PT_GNU_EH_FRAME, ".eh_frame_hdr");
    struct segment *stack =
        add_segment(layout, PT_GNU_STACK, PF_R | PF_W | (stack_is_executable(layout->program) ? PF_X : 0));
    stack->header.memory_size = layout->program->options->stack_size;
    stack->header.alignment = 16;
    plan_span(layout, PT_GNU_RELRO, is_protected);
}

static void measure_segment(struct segment *segment)
{
    struct elf_segment *header = &segment->header;
    FOR_EACH(place, &segment->sections) {
        const struct output_section *output = *place;
        header->memory_size = MAX(header->memory_size, output->address + output->size - header->address);
        if (output->type != SHT_NOBITS)
            header->file_size = header->memory_size;
    }
}

static void start_at_first_section(struct segment *segment)
{
    const struct output_section *first = segment->sections.items[0];
    segment->header.address = first->address;
    segment->header.load_address = first->load_address;
    segment->header.offset = first->file_offset;
    segment->header.file_size = segment->header.memory_size = 0;
}

/* Returns where the segment ends in the file. */
static uint64_t finish_load(struct layout *layout, struct segment *segment, uint64_t offset)
{
    struct elf_segment *header = &segment->header;
    header->alignment = MAX(header->alignment, layout->max_page_size);
    if (segment->holds_headers) {
        header->address = header->load_address = layout->image_base;
        header->file_size = header->memory_size = size_of_headers(layout);
        while (header->address % header->alignment)
            header->alignment /= 2;
    } else {
        start_at_first_section(segment);
        header->offset = offset + (header->address - offset) % header->alignment;
    }
    measure_segment(segment);
    if (segment->sections.count && segment->sections.items[segment->sections.count - 1]->is_relro)
        header->memory_size =
            align_up(header->address + header->memory_size, layout->common_page_size) - header->address;
    FOR_EACH(output, &segment->sections)
        (*output)->file_offset =
            header->offset + MIN((*output)->address - header->address, header->file_size);
    return MAX(offset, header->offset + header->file_size);
}

/* A section that takes no memory gets the offset that goes with its address, if a segment has one. */
static uint64_t offset_for_address(const struct layout *layout, uint64_t address)
{
    uint64_t offset = 0;
    FOR_EACH(segment, &layout->segments) {
        const struct elf_segment *header = &segment->header;
        if (header->type == PT_LOAD && header->address <= address)
            offset = header->offset + MIN(address - header->address, header->file_size);
    }
    return offset;
}

static uint64_t place_unloaded(struct layout *layout, uint64_t offset)
{
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = *place;
        bool has_segment = (output->flags & SHF_ALLOC) && layout->segments.count;
        if ((has_segment && takes_memory(output)) || output->omitted)
            continue;
        if (has_segment) {
            output->file_offset = offset_for_address(layout, output->address);
        } else {
            output->file_offset = align_up(offset, output->alignment);
            offset = output->file_offset + (output->type == SHT_NOBITS ? 0 : output->size);
        }
    }
    return offset;
}

static void finish_other(struct layout *layout, struct segment *segment)
{
    struct elf_segment *header = &segment->header;
    const struct elf_format *format = layout->program->target->format;
    if (header->type == PT_PHDR) {
        header->offset = format->header.size;
        header->address = header->load_address = layout->image_base + header->offset;
        header->file_size = header->memory_size = size_of_headers(layout) - header->offset;
        header->alignment = format->word_size;
    } else if (segment->sections.count) {
        start_at_first_section(segment);
        measure_segment(segment);
    }
    if (header->type == PT_GNU_RELRO) {
        /* The loader protects whole pages only, and nothing else starts in the last one. */
        header->memory_size =
            align_up(header->address + header->memory_size, layout->common_page_size) - header->address;
        header->alignment = 1;
    } else if (header->type == PT_TLS) {
        layout->tls = *header;
        layout->thread_pointer = layout->program->target->thread_pointer(header);
    }
}

static int compare_addresses(const void *left, const void *right)
{
    return compare_numbers(((const struct segment *)left)->header.address,
                           ((const struct segment *)right)->header.address);
}

static const char *describe_load(const struct segment *segment)
{
    return format_text("[0x%" PRIx64 ", 0x%" PRIx64 ") with %s", segment->header.address,
                       segment->header.address + segment->header.memory_size,
                       segment->sections.count ? segment->sections.items[0]->name : "the headers");
}

/* The gABI wants loadable segments in order of address. */
static void sort_loads(struct layout *layout)
{
    struct segment *first = layout->segments.items;
    struct segment *end = first + layout->segments.count;
    while (first < end && first->header.type != PT_LOAD)
        first++;
    size_t count = 0;
    while (first + count < end && first[count].header.type == PT_LOAD)
        count++;
    if (count < 2)
        return;
    qsort(first, count, sizeof *first, compare_addresses);
    for (size_t i = 1; i < count; i++) {
        if (first[i - 1].header.address + first[i - 1].header.memory_size > first[i].header.address)
            report_error("segments overlap: %s and %s", describe_load(&first[i - 1]),
                         describe_load(&first[i]));
    }
}

void finish_segments(struct layout *layout)
{
    const struct elf_format *format = layout->program->target->format;
    uint64_t offset = size_of_headers(layout);
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type == PT_LOAD)
            offset = finish_load(layout, segment, offset);
    }
    layout->section_headers_offset = align_up(place_unloaded(layout, offset), format->word_size);
    layout->file_size =
        layout->section_headers_offset + (uint64_t)layout->header_count * format->section.size;
    if (layout->file_size > address_mask(format))
        report_error("the output is too large for a 32-bit file");
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type != PT_LOAD)
            finish_other(layout, segment);
    }
    sort_loads(layout);
}
