#include "output/debug_file.h"

#include "read/destinations.h"
#include <isa-l/crc.h>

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
    copy->outputs_by_name = (struct string_map){ 0 };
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

/* Allocated sections keep their numbers, which .dynsym holds. */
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

static struct layout *make_debug_layout(const struct layout *whole)
{
    struct layout *layout = copy_without_outputs(whole);
    memset(&layout->segments, 0, sizeof layout->segments);
    layout->header_count--; /* The names come last, and are made anew. */
    FOR_EACH(output, &whole->outputs) {
        if (!has_header(*output) || (*output)->index == layout->header_count)
            continue;
        struct output_section *copy = add_copy(layout, *output);
        if ((copy->flags & SHF_ALLOC) && copy->type != SHT_NOTE)
            copy->type = SHT_NOBITS;
    }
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

void link_to_debug_file(const struct split_output *split, const struct output_file *program,
                        const struct output_file *debug)
{
    const size_t step = 256 * KIB;
    uint8_t *buffer = allocate(step);
    uint64_t size = split->debug.layout->file_size;
    uint32_t checksum = 0;
    for (uint64_t offset = 0; offset < size; offset += step) {
        output_file_read(debug, offset, buffer, MIN(step, size - offset));
        checksum = crc32_gzip_refl(checksum, buffer, MIN(step, size - offset));
    }
    write_number(split->debug.layout->program->target->format, buffer, 4, checksum);
    output_file_write(program, split->link->file_offset + split->link->size - 4, buffer, 4);
}
