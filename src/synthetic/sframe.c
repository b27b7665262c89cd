/* A table is a header, a descriptor for each function, and the rows that the descriptors point at. */
#include "synthetic/sframe.h"

#include "base/sort.h"
#include "elf/cursor.h"
#include "sections/relocations.h"

enum {
    MAGIC = 0xdee2,
    HEADER_SIZE = 28,
    FLAG_SORTED = 1,
    FLAG_FRAME_POINTER = 2,
    FLAG_FROM_FIELD = 4, /* Function addresses count from their field, not from the section's start. */
    /* In a descriptor, after the function's address and size. */
    ROWS_OFFSET_FIELD = 8,
    ROW_COUNT_FIELD = 12,
};

struct function_entry {
    const uint8_t *descriptor;
    uint32_t section;
    uint64_t offset;
    uint32_t rows_base; /* Where its table's rows are among all rows. */
};

struct row_block {
    const uint8_t *bytes;
    uint32_t size;
};

struct merged_table {
    const struct layout *layout;
    const struct elf_format *format;
    uint8_t version;
    uint8_t flags;
    const uint8_t
        *conventions; /* Three bytes: the ABI, and the fixed offsets of frame pointer and return address. */
    VECTOR(struct function_entry) functions;
    VECTOR(struct row_block) rows;
    uint64_t rows_size;
    uint64_t row_count;
};

static size_t descriptor_size(uint8_t version)
{
    return version == 1 ? 17 : 20;
}

static void add_functions(struct merged_table *table, const struct linked_object *object,
                          const struct input_section *section, struct cursor descriptors,
                          size_t *next_relocation)
{
    const struct object *source = object->source;
    const struct elf_relocation *relocations = section->relocations;
    for (const uint8_t *descriptor;
         (descriptor = cursor_skip(&descriptors, descriptor_size(table->version)));) {
        uint64_t place = descriptor - section->contents;
        while (*next_relocation < section->relocation_count && relocations[*next_relocation].offset < place)
            ++*next_relocation;
        const struct elf_relocation *relocation = &relocations[*next_relocation];
        if (*next_relocation == section->relocation_count || relocation->offset != place
            || relocation_symbol(relocation) >= source->table.count)
            continue;
        uint32_t function = object->section_ids[elf_symbol_section(&source->file, &source->table,
                                                                   relocation_symbol(relocation))];
        if (!is_live(table->layout->liveness, function))
            continue;
        uint64_t offset = source->table.symbols[relocation_symbol(relocation)].value + relocation->addend;
        PUSH(&table->functions, (struct function_entry){ descriptor, function, offset, table->rows_size });
        table->row_count += read_number(table->format, descriptor + ROW_COUNT_FIELD, 4);
    }
}

/* Reads one table, of the several that -r may have put into a section. Returns what is wrong, or NULL. */
static const char *add_table(struct merged_table *table, const struct linked_object *object,
                             const struct input_section *section, struct cursor *input,
                             size_t *next_relocation)
{
    uint64_t magic = cursor_number(input, 2);
    uint8_t version = cursor_number(input, 1);
    uint8_t flags = cursor_number(input, 1);
    const uint8_t *conventions = cursor_skip(input, 3);
    uint64_t extra_header_size = cursor_number(input, 1);
    uint64_t function_count = cursor_number(input, 4);
    cursor_skip(input, 4);
    uint64_t rows_size = cursor_number(input, 4);
    uint64_t descriptors_offset = cursor_number(input, 4);
    uint64_t rows_offset = cursor_number(input, 4);
    cursor_skip(input, extra_header_size);
    if (input->overrun || magic != MAGIC)
        return "is damaged";
    if (version != 1 && version != 2)
        return format_text("has version %u, which is unknown", version);
    if (table->conventions && (version != table->version || memcmp(conventions, table->conventions, 3) != 0))
        return "differs from an earlier object's in its version or ABI";
    table->flags = table->conventions ? table->flags & flags : flags;
    table->version = version;
    table->conventions = conventions;

    struct cursor descriptors = *input;
    cursor_skip(&descriptors, descriptors_offset);
    descriptors = cursor_take(&descriptors, function_count * descriptor_size(version));
    cursor_skip(input, rows_offset);
    const uint8_t *rows = cursor_skip(input, rows_size);
    if (descriptors.overrun || input->overrun)
        return "is truncated";
    add_functions(table, object, section, descriptors, next_relocation);
    PUSH(&table->rows, (struct row_block){ rows, rows_size });
    table->rows_size += rows_size;
    return NULL;
}

static const char *add_section(struct merged_table *table, const struct linked_object *object, uint32_t index)
{
    const struct elf_file *file = &object->source->file;
    const struct target *target = table->layout->program->target;
    struct input_section section = { .contents = elf_section_contents(file, index),
                                     .size = file->sections[index].size };
    const char *problem = NULL;
    for (uint32_t i = 1; i < file->section_count && !problem; i++) {
        if (holds_relocations(&file->sections[i]) && file->sections[i].info == index)
            problem = attach_relocations(&section, file, i, target);
    }
    sort_relocations(&section, target);
    struct cursor input = cursor_over(section.contents, section.size, table->format->big_endian);
    for (size_t next_relocation = 0; cursor_remaining(&input) && !problem;) {
        if (*input.next == 0)
            input.next++; /* Padding between tables. */
        else
            problem = add_table(table, object, &section, &input, &next_relocation);
    }
    return problem;
}

static uint8_t *write_header(const struct merged_table *table, uint8_t *to)
{
    to = write_number(table->format, to, 2, MAGIC);
    *to++ = table->version;
    *to++ = FLAG_SORTED | (table->flags & (FLAG_FRAME_POINTER | FLAG_FROM_FIELD));
    to = (uint8_t *)mempcpy(to, table->conventions, 3) + 1;
    to = write_number(table->format, to, 4, table->functions.count);
    to = write_number(table->format, to, 4, table->row_count);
    to = write_number(table->format, to, 4, table->rows_size);
    to = write_number(table->format, to, 4, 0);
    return write_number(table->format, to, 4, table->functions.count * descriptor_size(table->version));
}

static void write_table(const void *context, size_t part, uint8_t *start)
{
    (void)part;
    const struct merged_table *table = context;
    struct keyed *order = NEW_ARRAY(struct keyed, table->functions.count);
    for (size_t i = 0; i < table->functions.count; i++)
        order[i] = (struct keyed){ table->layout->section_addresses[table->functions.items[i].section]
                                       + table->functions.items[i].offset,
                                   i };
    order = sort_by_key(order, table->functions.count);

    uint8_t *to = write_header(table, start);
    for (size_t i = 0; i < table->functions.count; i++, to += descriptor_size(table->version)) {
        const struct function_entry *function = &table->functions.items[order[i].value];
        uint64_t origin =
            own_address(table->layout, OWN_SFRAME) + (table->flags & FLAG_FROM_FIELD ? to - start : 0);
        int64_t distance = (int64_t)(order[i].key - origin);
        if (distance != (int32_t)distance)
            report_error(".sframe is more than 2 GiB from a function that it describes");
        memcpy(to, function->descriptor, descriptor_size(table->version));
        write_number(table->format, to, 4, distance);
        write_number(table->format, to + ROWS_OFFSET_FIELD, 4,
                     function->rows_base + read_number(table->format, to + ROWS_OFFSET_FIELD, 4));
    }
    FOR_EACH(block, &table->rows)
        to = mempcpy(to, block->bytes, block->size);
}

void merge_sframe_tables(const struct layout *layout)
{
    struct merged_table *table = NEW(struct merged_table);
    *table = (struct merged_table){ .layout = layout, .format = layout->program->target->format };
    FOR_EACH(object, &layout->program->objects) {
        const char *problem = object->sframe ? add_section(table, object, object->sframe) : NULL;
        if (problem) {
            report_warning("%s: .sframe %s, so the output gets none", object_name(object->source), problem);
            return;
        }
    }
    uint64_t size = HEADER_SIZE + table->functions.count * descriptor_size(table->version) + table->rows_size;
    if (size > UINT32_MAX)
        report_error(".sframe would be larger than 4 GiB");
    else if (table->functions.count)
        fill_with_generator(layout, OWN_SFRAME, generate_whole(write_table, table, size));
}
