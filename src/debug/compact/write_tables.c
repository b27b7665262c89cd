#include "debug/compact/write_tables.h"

void write_line_table(struct unit_writer *writer)
{
    const struct source_unit *unit = writer->unit;
    byte_vector *to = &writer->parts[PART_LINES].bytes;
    if (!unit->has_line_table)
        return;
    FOR_EACH(extent, &unit->line_extents)
        put_bytes(to, unit->dwarf->sections[DWARF_LINE].bytes + extent->start, extent->size);
    close_length(to, 0, writer->big_endian);
    writer->written->parts[PART_LINES].origin =
        (struct optional_number){ true, unit->line_extents.items->start };
}

void write_address_ranges(struct unit_writer *writer)
{
    const struct source_unit *unit = writer->unit;
    struct fragment *to = &writer->parts[PART_ADDRESS_RANGES];
    size_t size = unit->format.address_size;
    if (!unit->has_address_table)
        return;
    put_number(&to->bytes, OFFSET_SIZE, writer->big_endian, 0);
    put_number(&to->bytes, 2, writer->big_endian, ARANGES_VERSION);
    put_offset(to, writer->big_endian, &writer->written->parts[PART_INFO], 0);
    PUSH(&to->bytes, size);
    /* The size of a segment selector, and then padding. */
    while (to->bytes.count % (2 * size))
        PUSH(&to->bytes, 0);
    FOR_EACH(range, &unit->address_ranges) {
        put_number(&to->bytes, size, writer->big_endian, range->start);
        put_number(&to->bytes, size, writer->big_endian, range->size);
    }
    memset(EXTEND(&to->bytes, 2 * size), 0, 2 * size);
    close_length(&to->bytes, 0, writer->big_endian);
}

/* Numbers start from 1, since some tools take zero for "no file" even in DWARF 5. */
uint32_t shared_file_number(struct unit_writer *writer, const struct source_unit *from, uint32_t number)
{
    if (!from->lines.files.items[number].name)
        return 0;
    void **slot =
        string_map_slot(&writer->file_numbers, &from->file_digests[number], sizeof *from->file_digests);
    if (!*slot) {
        PUSH(&writer->files, (struct shared_file){ from, number });
        *slot = (void *)writer->files.count;
    }
    return (uintptr_t)*slot;
}

struct directory_list {
    string_vector paths; /* They count from 1, and zero stands for the build directory. */
    struct string_map numbers;
};

static uint64_t directory_number(const struct unit_writer *writer, struct directory_list *list,
                                 struct shared_file file)
{
    const struct line_table *lines = &file.unit->lines;
    const char *home = writer->unit->lines.build_directory;
    uint64_t number = lines->files.items[file.number].directory;
    const char *path = number < lines->directories.count ? lines->directories.items[number].name : "";
    if (!text_equals(lines->build_directory, home))
        path = join_paths(lines->build_directory, path);
    if (!*path || (number == 0 && text_equals(path, home)))
        return 0;
    void **slot = string_map_slot(&list->numbers, path, strlen(path));
    if (!*slot) {
        PUSH(&list->paths, path);
        *slot = (void *)list->paths.count;
    }
    return (uintptr_t)*slot;
}

static void put_file(const struct unit_writer *writer, byte_vector *to, struct directory_list *directories,
                     struct shared_file file)
{
    put_text(to, file.unit->lines.files.items[file.number].name);
    put_unsigned(to, directory_number(writer, directories, file));
    if (writer->unit->lines.format.version < 5)
        put_number(to, 2, false, 0); /* Its time and size are unknown. */
}

static void put_lists(const struct unit_writer *writer, byte_vector *to)
{
    static const uint8_t directory_format[] = { 1, DW_LNCT_path, DW_FORM_string };
    static const uint8_t file_format[] = { 2, DW_LNCT_path, DW_FORM_string, DW_LNCT_directory_index,
                                           DW_FORM_udata };
    bool is_described = writer->unit->lines.format.version == 5;
    struct directory_list directories = { 0 };
    byte_vector files = { 0 };
    FOR_EACH(file, &writer->files)
        put_file(writer, &files, &directories, *file);
    if (is_described) {
        put_bytes(to, directory_format, sizeof directory_format);
        put_unsigned(to, directories.paths.count + 1);
        put_text(to, writer->unit->lines.build_directory);
    }
    FOR_EACH(path, &directories.paths)
        put_text(to, *path);
    if (is_described) {
        put_bytes(to, file_format, sizeof file_format);
        put_unsigned(to, writer->files.count + 1);
        put_text(to, SHARED_UNIT_NAME);
    }
    PUSH(to, 0); /* The directory of file 0, or else the end of the directories. */
    put_bytes(to, files.items, files.count);
    if (!is_described)
        PUSH(to, 0);
}

void write_file_list(struct unit_writer *writer)
{
    const struct line_table *model = &writer->unit->lines;
    byte_vector *to = &writer->parts[PART_LINES].bytes;
    put_number(to, OFFSET_SIZE, writer->big_endian, 0);
    put_number(to, 2, writer->big_endian, model->format.version);
    if (model->format.version == 5) {
        PUSH(to, model->format.address_size);
        PUSH(to, 0); /* The size of a segment selector. */
    }
    /* The parameters of the line program are copied, though there is no program. */
    const uint8_t *start =
        writer->unit->dwarf->sections[DWARF_LINE].bytes + writer->unit->line_extents.items->start;
    size_t header = to->count;
    put_bytes(to, start + header, model->operand_counts + model->opcode_base - 1 - (start + header));
    put_lists(writer, to);
    close_length(to, header, writer->big_endian);
    close_length(to, 0, writer->big_endian);
}
