#include "output/debug_file.h"

#include "layout/outputs.h"
#include "layout/place/offsets.h"
#include "layout/place/segments.h"
#include "output/blocks.h"
#include "read/destinations.h"

#include <libdeflate.h>
#include <zlib.h>

static bool is_for_debugging(const struct output_section *output)
{
    if (output->flags & SHF_ALLOC)
        return false;
    switch (output->type) {
    case SHT_SYMTAB:
    case SHT_SYMTAB_SHNDX:
    case SHT_STRTAB:
    case SHT_REL:
    case SHT_RELA:
        return true;
    default:
        return is_debug_name(output->name) || text_equals(output->name, ".gdb_index");
    }
}

static struct layout *copy_without_outputs(const struct layout *layout)
{
    struct layout *copy = copy_of(layout, sizeof *layout);
    memset(&copy->outputs, 0, sizeof copy->outputs);
    copy->output_names = (struct output_names){ 0 };
    return copy;
}

static struct output_section *add_copy(struct layout *layout, const struct output_section *output)
{
    struct output_section *copy = copy_of(output, sizeof *output);
    PUSH(&layout->outputs, copy);
    return copy;
}

static void write_link_name(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    memcpy(to, context, strlen(context));
}

/* Allocated sections keep their section indexes, because .dynsym refers to them. */
static struct layout *make_program_layout(struct split_output *split, const struct layout *whole)
{
    struct layout *layout = copy_without_outputs(whole);
    layout->header_count = 1;
    FOR_EACH(output, &whole->outputs) {
        if (((*output)->flags & SHF_ALLOC) && has_header(*output))
            layout->header_count = MAX(layout->header_count, (*output)->index + 1);
    }
    uint32_t first_renumbered = layout->header_count;
    FOR_EACH(output, &whole->outputs) {
        if (is_for_debugging(*output) || !has_header(*output))
            continue;
        struct output_section *copy = add_copy(layout, *output);
        copy->index = copy->index < first_renumbered ? copy->index : layout->header_count++;
        copy->link = copy->link && is_for_debugging(copy->link) ? NULL : copy->link;
    }
    const char *name = file_name_of(split->debug_path);
    struct output_section *link = append_output(layout, ".gnu_debuglink", SHT_PROGBITS, 4);
    link->generator = generate_whole(write_link_name, name, align_up(strlen(name) + 1, 4) + 4);
    split->link = link;
    return layout;
}

/* The segment keeps its addresses, but stores only as much as it takes to hold the headers and notes. */
static void add_emptied_segment(struct layout *layout, const struct segment *original, uint64_t headers_size,
                                struct output_section *const *copies_by_index)
{
    struct segment segment = *original;
    memset(&segment.sections, 0, sizeof segment.sections);
    segment.header.file_size = segment.holds_program_headers ? headers_size : 0;
    FOR_EACH(output, &original->sections) {
        if (!has_header(*output))
            continue;
        struct output_section *copy = copies_by_index[(*output)->index];
        PUSH(&segment.sections, copy);
        if (copy->type == SHT_NOTE)
            segment.header.file_size = copy->address + copy->size - segment.header.address;
    }
    segment.header.file_size = MIN(segment.header.file_size, original->header.file_size);
    PUSH(&layout->segments, segment);
}

/* As after objcopy --only-keep-debug, there are headers for all sections and segments. valgrind, dwz and
 * elfutils need the segments to match the file with its program. */
static struct layout *make_debug_layout(const struct layout *whole)
{
    struct layout *layout = copy_without_outputs(whole);
    struct output_section **copies_by_index = NEW_ARRAY(struct output_section *, whole->header_count);
    layout->header_count--; /* The last section is .shstrtab, which is made again for this file. */
    FOR_EACH(output, &whole->outputs) {
        if (!has_header(*output) || (*output)->index == layout->header_count)
            continue;
        struct output_section *copy = add_copy(layout, *output);
        copies_by_index[copy->index] = copy;
        copy->is_loaded = false;
        if ((copy->flags & SHF_ALLOC) && copy->type != SHT_NOTE)
            copy->type = SHT_NOBITS;
    }
    memset(&layout->segments, 0, sizeof layout->segments);
    FOR_EACH(segment, &whole->segments)
        add_emptied_segment(layout, segment, size_of_headers(whole), copies_by_index);
    lay_out_file(layout);
    return layout;
}

void split_off_debug_file(struct split_output *split, const struct headers *whole)
{
    const struct program *program = whole->layout->program;
    split->debug_path = debug_file_path(program->inputs);
    if (program->options->kind == OUTPUT_RELOCATABLE || whole->layout->raw_image)
        fatal("--separate-debug-file needs an ELF program or shared library as the output");
    if (program->options->emit_relocations)
        fatal(
            "--separate-debug-file does not go with --emit-relocs, whose relocations need the symbol table");
    if (program->options->strip == STRIP_ALL)
        report_warning("-s leaves nothing for --separate-debug-file to put in %s", split->debug_path);
    struct layout *stripped = make_program_layout(split, whole->layout);
    struct layout *debug = make_debug_layout(whole->layout);
    plan_headers(&split->program, stripped, whole->processor, whole->has_gnu_extensions);
    plan_headers(&split->debug, debug, whole->processor, whole->has_gnu_extensions);
    pack_unloaded_sections(stripped);
    pack_unloaded_sections(debug);
}

struct checksum_job {
    const struct output_file *file;
    uint64_t size;
    uint32_t *checksums;     /* By block. */
    struct scratch *buffers; /* By thread. */
};

static size_t size_of_block(const struct checksum_job *job, size_t index)
{
    return MIN(BLOCK_SIZE, job->size - (uint64_t)index * BLOCK_SIZE);
}

static void checksum_block(void *context, size_t index)
{
    const struct checksum_job *job = context;
    uint8_t *buffer = scratch_reserve(&job->buffers[thread_number()], BLOCK_SIZE);
    output_file_read(job->file, (uint64_t)index * BLOCK_SIZE, buffer, size_of_block(job, index));
    job->checksums[index] = libdeflate_crc32(0, buffer, size_of_block(job, index));
}

static uint32_t checksum_file(const struct output_file *file, uint64_t size)
{
    size_t count = divide_rounding_up(size, BLOCK_SIZE);
    struct checksum_job job = { file, size, NEW_ARRAY(uint32_t, count),
                                NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for(count, checksum_block, &job);
    uLong checksum = 0;
    for (size_t i = 0; i < count; i++)
        checksum = crc32_combine(checksum, job.checksums[i], (z_off_t)size_of_block(&job, i));
    return checksum;
}

void link_to_debug_file(const struct split_output *split, const struct output_file *program,
                        const struct output_file *debug)
{
    uint8_t checksum[4];
    write_number(split->debug.layout->program->target->format, checksum, sizeof checksum,
                 checksum_file(debug, split->debug.layout->file_size));
    output_file_write(program, split->link->file_offset + split->link->size - sizeof checksum, checksum,
                      sizeof checksum);
}
