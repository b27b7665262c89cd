/* Writes the ELF header, the program headers, the section headers and .shstrtab. */
#include "synthetic/headers.h"

#include "base/scheduler.h"
#include "layout/outputs.h"

static bool starts_at_zero(const struct layout *layout)
{
    bool has_loads = false;
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type == PT_LOAD && segment->header.address == 0)
            return true;
        has_loads |= segment->header.type == PT_LOAD;
    }
    return !has_loads;
}

static uint16_t file_type(const struct layout *layout)
{
    const struct options *options = layout->program->options;
    /* The kernel heeds a program's addresses only if its type is ET_EXEC. */
    if (options->kind == OUTPUT_PIE && !follows_gold(options, GOLD_MOVES_EVERY_PIE)
        && !starts_at_zero(layout))
        return ET_EXEC;
    if (options->kind == OUTPUT_RELOCATABLE)
        return ET_REL;
    return options->kind == OUTPUT_EXECUTABLE ? ET_EXEC : ET_DYN;
}

static void write_start_of_file(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct headers *headers = context;
    const struct layout *layout = headers->layout;
    const struct elf_format *format = layout->program->target->format;
    uint32_t names_index = layout->header_count - 1;
    struct elf_header header = elf_header_for(format, file_type(layout), headers->processor->machine);
    header.identity[EI_OSABI] = headers->has_gnu_extensions ? ELFOSABI_GNU : ELFOSABI_NONE;
    header.entry = layout->entry;
    header.flags = headers->processor->flags;
    header.segments_offset = layout->segments.count ? format->header.size : 0;
    header.segment_size = layout->segments.count ? format->segment.size : 0;
    header.segment_count = MIN(layout->segments.count, PN_XNUM);
    header.sections_offset = layout->section_headers_offset;
    header.section_count = layout->header_count < SHN_LORESERVE ? layout->header_count : 0;
    header.names_section = names_index < SHN_LORESERVE ? names_index : SHN_XINDEX;
    if (!has_section_table(layout))
        header.sections_offset = header.section_size = header.section_count = header.names_section = 0;
    to = write_record(&format->header, to, &header);
    FOR_EACH(segment, &layout->segments)
        to = write_record(&format->segment, to, &segment->header);
}

/* Section header 0 holds the counts that are too large for the ELF header. */
static struct elf_section null_header(const struct layout *layout)
{
    return (struct elf_section){
        .size = layout->header_count >= SHN_LORESERVE ? layout->header_count : 0,
        .link = layout->header_count - 1 >= SHN_LORESERVE ? layout->header_count - 1 : 0,
        .info = layout->segments.count >= PN_XNUM ? layout->segments.count : 0,
    };
}

static struct elf_section describe_output(const struct output_section *output, uint32_t name)
{
    return (struct elf_section){
        .name = name,
        .type = output->type,
        .flags = output->flags | (output->info_section ? SHF_INFO_LINK : 0),
        .address = output->address,
        .offset = output->file_offset,
        .size = output->size,
        .link = output->link ? output->link->index : 0,
        .info = output->info_section ? output->info_section->index : output->info,
        .alignment = output->alignment,
        .entry_size = output->entry_size,
    };
}

static void write_section_table(const void *context, size_t part, uint8_t *to)
{
    const struct headers *headers = context;
    const struct layout *layout = headers->layout;
    FOR_EACH_RECORD(i, part, (size_t)layout->header_count) {
        struct elf_section header = i == 0 ? null_header(layout) : (struct elf_section){ 0 };
        if (headers->by_index[i])
            header = describe_output(headers->by_index[i], headers->name_offsets[i]);
        to = write_record(&layout->program->target->format->section, to, &header);
    }
}

static void write_names(const void *context, size_t part, uint8_t *to)
{
    const struct headers *headers = context;
    const uint32_t *offsets = headers->name_offsets;
    FOR_EACH_RECORD(i, part, (size_t)headers->layout->header_count) {
        if (headers->by_index[i])
            memcpy(to + (offsets[i] - offsets[part * RECORDS_PER_PART]), headers->by_index[i]->name,
                   offsets[i + 1] - offsets[i]);
    }
}

/* Stores the size of name N in name_offsets[N + 1], ready for a running sum. */
static void measure_names(void *context, size_t begin, size_t end)
{
    struct headers *headers = context;
    for (size_t i = begin; i < end; i++) {
        const struct output_section *output = headers->layout->outputs.items[i];
        if (!has_header(output))
            continue;
        headers->by_index[output->index] = output;
        headers->name_offsets[output->index + 1] = strlen(output->name) + 1;
        if (output->flags & SHF_GNU_RETAIN)
            headers->has_gnu_extensions = true;
    }
}

static const struct generator *generate_names(struct headers *headers)
{
    size_t count = headers->layout->header_count;
    uint32_t *offsets = headers->name_offsets;
    parallel_for_ranges(headers->layout->outputs.count, RECORDS_PER_PART, measure_names, headers);
    offsets[1] = 1;
    for (size_t i = 0; i < count; i++) {
        if (__builtin_add_overflow(offsets[i], offsets[i + 1], &offsets[i + 1]))
            fatal("the names of the output sections take more than 4 GiB");
    }
    size_t part_count = divide_rounding_up(count, RECORDS_PER_PART);
    uint64_t *part_offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t part = 0; part <= part_count; part++)
        part_offsets[part] = offsets[MIN(part * RECORDS_PER_PART, count)];
    return generate_parts(write_names, headers, part_count, part_offsets);
}

void plan_headers(struct headers *headers, struct layout *layout, const struct processor_needs *processor,
                  bool has_gnu_extensions)
{
    struct output_section *names = append_output(layout, ".shstrtab", SHT_STRTAB, 1);
    *headers = (struct headers){
        .layout = layout,
        .processor = processor,
        .has_gnu_extensions = has_gnu_extensions,
        .by_index = NEW_ARRAY(const struct output_section *, layout->header_count),
        .name_offsets = NEW_ARRAY(uint32_t, layout->header_count + 1),
        .section_table = generate_records(write_section_table, headers, layout->header_count,
                                          layout->program->target->format->section.size),
    };
    names->generator = generate_names(headers);
}

const struct generator *start_of_file(const struct headers *headers)
{
    return generate_whole(write_start_of_file, headers, size_of_headers(headers->layout));
}

void pack_unloaded_sections(struct layout *layout)
{
    const struct elf_format *format = layout->program->target->format;
    uint64_t offset = size_of_headers(layout);
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        if (layout->segments.count && takes_memory(output))
            offset = MAX(offset, output->file_offset + (output->type == SHT_NOBITS ? 0 : output->size));
    }
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        if (output->omitted || (layout->segments.count && (output->flags & SHF_ALLOC)))
            continue;
        output->size = output->generator ? generated_size(output->generator) : output->size;
        output->file_offset = output->type == SHT_NOBITS ? offset : align_up(offset, output->alignment);
        offset = output->file_offset + (output->type == SHT_NOBITS ? 0 : output->size);
    }
    layout->section_headers_offset = align_up(offset, format->word_size);
    layout->file_size =
        layout->section_headers_offset + (uint64_t)layout->header_count * format->section.size;
}

void remove_section_names(struct layout *layout)
{
    layout->outputs.count--;
    layout->header_count--;
}

void replan_headers(struct headers *headers, struct layout *layout)
{
    remove_section_names(layout);
    plan_headers(headers, layout, headers->processor, headers->has_gnu_extensions);
    pack_unloaded_sections(layout);
}
