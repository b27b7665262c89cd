/* The file is planned as a row of chunks with no gaps. Threads then take runs of chunks, put each run
 * together in a buffer that stays in the cache, and write it. */
#include "dwp/write.h"

#include "base/diagnostics.h"
#include "base/output_file.h"
#include "dwp/strings.h"
#include "dwp/units.h"

#include <inttypes.h>

enum {
    RUN_SIZE = 256 * KIB,
    TABLE_ALIGNMENT = 8,
};

enum chunk_kind {
    CHUNK_BYTES,
    CHUNK_STRINGS,        /* The source is a stretch of strings. */
    CHUNK_STRING_OFFSETS, /* The source is an input. */
};

struct chunk {
    enum chunk_kind kind;
    const void *source;
    uint64_t offset;
    uint64_t size;
};

struct package_writer {
    struct packing *packing;
    const struct elf_format *format;
    struct package_strings strings;
    VECTOR(struct chunk) chunks;
    VECTOR(size_t) first_chunks; /* Of each run, and then the number of chunks. */
    uint64_t size;
    uint64_t section_start;
    VECTOR(struct elf_section) sections;
    char_vector section_names;
    struct output_file *file;
    struct scratch *buffers; /* By thread. */
};

/* Returns its offset in the current section. */
static uint64_t add_chunk(struct package_writer *writer, enum chunk_kind kind, const void *source,
                          uint64_t size)
{
    uint64_t offset = writer->size;
    if (size)
        PUSH(&writer->chunks, (struct chunk){ kind, source, offset, size });
    writer->size += size;
    return offset - writer->section_start;
}

/* Long stretches of bytes are cut, so that threads can share them. */
static uint64_t add_bytes(struct package_writer *writer, const void *bytes, uint64_t size)
{
    uint64_t offset = writer->size - writer->section_start;
    for (uint64_t done = 0; done < size; done += RUN_SIZE)
        add_chunk(writer, CHUNK_BYTES, (const uint8_t *)bytes + done, MIN(size - done, RUN_SIZE));
    return offset;
}

static void start_section(struct package_writer *writer, unsigned alignment)
{
    static const uint8_t zeros[TABLE_ALIGNMENT];
    add_bytes(writer, zeros, align_up(writer->size, alignment) - writer->size);
    writer->section_start = writer->size;
}

static void end_section(struct package_writer *writer, enum dwarf_kind kind, unsigned alignment)
{
    const char *name = dwarf_section_name(kind, true);
    uint64_t size = writer->size - writer->section_start;
    if (size > UINT32_MAX)
        report_error("%s: %s would have %" PRIu64 " bytes, but a package's offsets reach only 4 GiB\n"
                     "  hint: compile with -fdebug-types-section, or keep the .dwo files",
                     writer->packing->output, name, size);
    if (size)
        PUSH(&writer->sections,
             (struct elf_section){ .name = append_string(&writer->section_names, name),
                                   .type = SHT_PROGBITS,
                                   .flags = kind == DWARF_STR ? SHF_MERGE | SHF_STRINGS : 0,
                                   .offset = writer->section_start,
                                   .size = size,
                                   .alignment = alignment,
                                   .entry_size = kind == DWARF_STR });
}

static void add_units(struct package_writer *writer, const struct unit_table *table, enum dwarf_kind kind)
{
    FOR_EACH(row, &table->rows) {
        struct packed_unit *unit = *row;
        if (unit_section_kind(writer->packing->version, unit->is_type) == kind)
            unit->offset = add_bytes(writer, unit->bytes, unit->size);
    }
}

/* gcc -g3 writes several sections of macros. For DWARF 4, gcc 12 also misstates how their strings are stored,
 * and gdb then gives up on the whole unit. Other packagers lose these macros too. */
static bool has_unreadable_macros(const struct dwp_input *input)
{
    size_t count = 0;
    FOR_EACH(section, &input->package.file.sections)
        count += section->kind == DWARF_MACRO;
    return count > 1 && input->package.version == GNU_PACKAGE_VERSION;
}

static void add_contribution(struct package_writer *writer, struct dwp_input *input, enum dwarf_kind kind)
{
    const struct dwarf_file *file = &input->package.file;
    uint64_t start = writer->size;
    if (!input->units.count || !file->first[kind] || (kind == DWARF_MACRO && has_unreadable_macros(input)))
        return;
    FOR_EACH(section, &file->sections) {
        if (section->kind == kind && kind == DWARF_STR_OFFSETS)
            add_chunk(writer, CHUNK_STRING_OFFSETS, input, section->size);
        else if (section->kind == kind)
            add_bytes(writer, section->bytes, section->size);
    }
    input->places[kind] = (struct contribution){ start - writer->section_start, writer->size - start };
}

static void add_indexed_section(struct package_writer *writer, enum dwarf_kind kind)
{
    struct packing *packing = writer->packing;
    start_section(writer, 1);
    if (kind == DWARF_INFO || kind == DWARF_TYPES) {
        add_units(writer, &packing->compile_units, kind);
        add_units(writer, &packing->type_units, kind);
    } else {
        FOR_EACH(input, &packing->inputs)
            add_contribution(writer, input, kind);
    }
    end_section(writer, kind, 1);
}

static void add_strings(struct package_writer *writer)
{
    start_section(writer, 1);
    FOR_EACH(stretch, &writer->strings.stretches)
        add_chunk(writer, CHUNK_STRINGS, *stretch, (*stretch)->kept_size);
    end_section(writer, DWARF_STR, 1);
}

static void add_index(struct package_writer *writer, const struct unit_table *table, enum dwarf_kind kind)
{
    size_t size;
    const uint8_t *bytes = make_unit_index(writer->packing, table, writer->format, &size);
    start_section(writer, TABLE_ALIGNMENT);
    add_bytes(writer, bytes, size);
    end_section(writer, kind, TABLE_ALIGNMENT);
}

static void add_headers(struct package_writer *writer, uint8_t *file_header)
{
    const struct elf_format *format = writer->format;
    uint32_t name = append_string(&writer->section_names, ".shstrtab");
    PUSH(&writer->sections, (struct elf_section){ .name = name,
                                                  .type = SHT_STRTAB,
                                                  .offset = writer->size,
                                                  .size = writer->section_names.count,
                                                  .alignment = 1 });
    add_bytes(writer, writer->section_names.items, writer->section_names.count);
    start_section(writer, TABLE_ALIGNMENT);
    uint8_t *table = allocate_array(writer->sections.count, format->section.size);
    for (size_t i = 0; i < writer->sections.count; i++)
        write_record(&format->section, table + i * format->section.size, &writer->sections.items[i]);
    add_bytes(writer, table, writer->sections.count * format->section.size);

    const struct elf_file *model = writer->packing->model;
    struct elf_header header = elf_header_for(format, ET_REL, model ? model->header->machine : EM_NONE);
    header.flags = model ? model->header->flags : 0;
    header.sections_offset = writer->section_start;
    header.section_count = writer->sections.count;
    header.names_section = writer->sections.count - 1;
    write_record(&format->header, file_header, &header);
}

static void plan_file(struct package_writer *writer)
{
    const struct packing *packing = writer->packing;
    uint8_t *file_header = allocate(writer->format->header.size);
    add_bytes(writer, file_header, writer->format->header.size);
    PUSH(&writer->sections, (struct elf_section){ 0 });
    append_string(&writer->section_names, "");
    for (uint32_t number = 1; number <= LAST_SECTION_NUMBER; number++) {
        if (packaged_kind(packing->version, number) != DWARF_KIND_COUNT)
            add_indexed_section(writer, packaged_kind(packing->version, number));
    }
    add_strings(writer);
    add_index(writer, &packing->compile_units, DWARF_CU_INDEX);
    if (packing->type_units.rows.count)
        add_index(writer, &packing->type_units, DWARF_TU_INDEX);
    add_headers(writer, file_header);
    if (writer->size > address_mask(writer->format) && !errors_reported())
        report_error("%s: it would have %" PRIu64 " bytes, but a 32-bit file holds at most 4 GiB",
                     packing->output, writer->size);
}

static void plan_runs(struct package_writer *writer)
{
    const struct chunk *chunks = writer->chunks.items;
    for (size_t first = 0, end = 0; first < writer->chunks.count; first = end) {
        PUSH(&writer->first_chunks, first);
        while (end < writer->chunks.count && chunks[end].offset - chunks[first].offset < RUN_SIZE)
            end++;
    }
    PUSH(&writer->first_chunks, writer->chunks.count);
}

static void write_run(void *context, size_t run)
{
    const struct package_writer *writer = context;
    const struct chunk *first = &writer->chunks.items[writer->first_chunks.items[run]];
    const struct chunk *last = &writer->chunks.items[writer->first_chunks.items[run + 1] - 1];
    size_t size = last->offset + last->size - first->offset;
    uint8_t *buffer = scratch_reserve(&writer->buffers[thread_number()], size);
    for (const struct chunk *chunk = first; chunk <= last; chunk++) {
        uint8_t *to = buffer + (chunk->offset - first->offset);
        if (chunk->kind == CHUNK_BYTES)
            memcpy(to, chunk->source, chunk->size);
        else if (chunk->kind == CHUNK_STRINGS)
            write_kept_strings(&writer->strings, chunk->source, to);
        else
            write_string_offsets(&writer->strings, chunk->source, to);
    }
    output_file_write(writer->file, first->offset, buffer, size);
}

void write_package(struct packing *packing)
{
    struct package_writer writer = { .packing = packing,
                                     .format = packing->model ? packing->model->format : &elf64_little,
                                     .buffers = NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    merge_package_strings(&writer.strings, packing);
    plan_file(&writer);
    if (errors_reported())
        return;
    plan_runs(&writer);
    writer.file = output_file_create(packing->output, writer.size, false);
    parallel_for(writer.first_chunks.count - 1, write_run, &writer);
    stop_if_inputs_changed();
    if (errors_reported())
        output_file_discard(writer.file);
    else
        output_file_commit(writer.file);
}
