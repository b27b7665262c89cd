/* Walks the output sections in order with a location counter, and gives each member its address. */
#include "layout/segments.h"

#include <inttypes.h>

enum {
    /* Zeros among contents have to be written. More than this is taken for a damaged size. */
    LARGEST_ZEROS_IN_FILE = 512 * MIB,
};

struct placer {
    struct layout *layout;
    uint64_t dot;
    uint64_t tls_dot; /* .tbss takes addresses only within the TLS block. Zero before that starts. */
    bool in_code;
};

static void check_member(const struct layout *layout, const struct output_section *output, uint32_t id,
                         uint64_t end)
{
    const struct program *program = layout->program;
    const struct input_section *section = &program->sections[id];
    if (end > address_mask(program->target->format) || end < layout->section_addresses[id])
        fatal("%s: its %" PRIu64 " bytes do not fit in the address space",
              describe_section(object_of(program, section), section), section->size);
    if (!section->contents && section->size > LARGEST_ZEROS_IN_FILE && output->type != SHT_NOBITS)
        fatal("%s: its %" PRIu64
              " zero bytes would have to be stored in the file, as part of %s; the limit is 512 MiB",
              describe_section(object_of(program, section), section), section->size, output->name);
}

static void place_members(const struct layout *layout, struct output_section *output, uint64_t address)
{
    const struct input_section *sections = layout->program->sections;
    uint64_t limit = MIN(address_mask(layout->program->target->format), INT64_MAX);
    output->address = output->load_address = address;
    for (uint32_t i = 0; i < output->member_count; i++) {
        uint32_t id = output->members[i];
        const struct input_section *section = &sections[id];
        address = layout->section_addresses[id] = align_up(address, section_alignment(section));
        address += section->size;
        if (UNLIKELY(address > limit || section->size > LARGEST_ZEROS_IN_FILE))
            check_member(layout, output, id, address);
    }
    output->size = output->generator ? generated_size(output->generator) : address - output->address;
}

/* A new segment goes on a new page in memory, but may share one in the file, unless code is kept apart. */
static void start_segment(struct placer *placer, const struct output_section *output)
{
    const struct layout *layout = placer->layout;
    bool is_code = output->flags & SHF_EXECINSTR;
    if (layout->program->options->separate_code && (is_code || placer->in_code))
        placer->dot = align_up(placer->dot, layout->common_page_size);
    placer->dot = align_up(placer->dot, layout->max_page_size) + placer->dot % layout->max_page_size;
    placer->in_code = is_code;
}

static uint64_t tls_alignment(const struct layout *layout)
{
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type == PT_TLS)
            return segment->header.alignment;
    }
    return 1;
}

static void place_output(struct placer *placer, struct output_section *output)
{
    if (!(output->flags & SHF_ALLOC) || placer->layout->program->options->kind == OUTPUT_RELOCATABLE) {
        place_members(placer->layout, output, 0);
        return;
    }
    bool is_tls = (output->flags & SHF_TLS) && !output->omitted;
    uint64_t address = is_tls && placer->tls_dot ? placer->tls_dot : placer->dot;
    address =
        align_up(address, is_tls && !placer->tls_dot ? tls_alignment(placer->layout) : output->alignment);
    place_members(placer->layout, output,
                  output->fixed_address.given ? output->fixed_address.value : address);
    if (is_tls)
        placer->tls_dot = output->address + output->size;
    if (takes_memory(output))
        placer->dot = output->address + output->size;
}

/* RELRO has to end at a page boundary. Moving its start up, instead of padding its end, saves a page of
 * memory. Returns how many sections were placed. */
static size_t place_relro(struct placer *placer, struct output_section *const *outputs, size_t limit)
{
    const struct placer start = *placer;
    uint64_t page_size = placer->layout->common_page_size;
    uint64_t alignment = 1;
    size_t count = 0;
    for (; count < limit && outputs[count]->is_relro; count++) {
        place_output(placer, outputs[count]);
        alignment = MAX(alignment, outputs[count]->alignment);
    }
    if (placer->dot == start.dot)
        return count;
    uint64_t slack = (align_up(placer->dot, page_size) - placer->dot) & ~(alignment - 1);
    *placer = start;
    placer->dot += slack;
    for (size_t i = 0; i < count; i++)
        place_output(placer, outputs[i]);
    placer->dot = align_up(placer->dot, page_size);
    return count;
}

/* Sections that take no memory stand with the next one that does. */
static const struct output_section *next_in_memory(const struct layout *layout, size_t *index)
{
    while (*index < layout->outputs.count && !takes_memory(layout->outputs.items[*index]))
        (*index)++;
    return *index < layout->outputs.count ? layout->outputs.items[(*index)++] : NULL;
}

void place_sections(struct layout *layout)
{
    if (!layout->section_addresses)
        layout->section_addresses = NEW_ARRAY(uint64_t, layout->program->section_count);
    struct placer placer = { .layout = layout, .dot = layout->image_base + size_of_headers(layout) };
    size_t looked_at = 0;
    for (size_t i = 0; i < layout->outputs.count;) {
        struct output_section *output = layout->outputs.items[i];
        if (looked_at <= i) {
            looked_at = i;
            const struct output_section *next = next_in_memory(layout, &looked_at);
            if (next && next->starts_segment)
                start_segment(&placer, next);
        }
        if (output->is_relro) {
            i += place_relro(&placer, &layout->outputs.items[i], layout->outputs.count - i);
        } else {
            place_output(&placer, output);
            i++;
        }
    }
    finish_segments(layout);
}
