/* Merges the objects' SFrame tables. A table is a header, a descriptor for each function, and the rows that
 * the descriptors point at. */
#include "synthetic/sframe.h"

#include "base/sort.h"
#include "elf/cursor.h"
#include "layout/offset_map.h"
#include "sections/relocations.h"

enum {
    MAGIC = 0xdee2,
    HEADER_SIZE = 28,
    FLAG_SORTED = 1,
    FLAG_FRAME_POINTER = 2,
    FLAG_FROM_FIELD = 4, /* Function addresses count from their field, not from the section's start. */
    NEWEST_VERSION = 3,
    FUNCTION_REPEATS = 0x10, /* Its rows describe one block of code, which recurs. */
    ROW_FROM_STACK_POINTER =
        3,               /* The row has one word of one byte: the CFA's distance from the stack pointer. */
    ATTRIBUTES_SIZE = 5, /* From version 3 on, a function's attributes precede its rows. */
};

/* A function in a form that suits every version. Rows are the same in all versions, so the output can use the
 * newest version among the inputs. */
struct function_entry {
    const struct linked_object *object;
    struct elf_relocation relocation; /* The relocation that gives the function's address. */
    uint32_t section;
    uint64_t offset;
    uint32_t size;
    uint32_t row_count;
    uint8_t info;
    uint8_t kind; /* Since version 3. */
    uint8_t repeat_size;
    const uint8_t *rows;
    uint32_t rows_size;
};

struct merged_table {
    const struct layout *layout;
    const struct elf_format *format;
    uint8_t version;
    uint8_t flags;
    const uint8_t
        *conventions; /* Three bytes: the ABI, and the fixed offsets of frame pointer and return address. */
    VECTOR(struct function_entry) functions;
    uint64_t rows_size;
    uint64_t row_count;
    uint32_t most_rows;            /* The largest number of rows in one function. */
    uint32_t wide_relocation_type; /* The relocation type of version 3's 8-byte addresses. */
};

/* One object's section, as it is read. */
struct table_reader {
    const struct linked_object *object;
    struct input_section section;
    size_t next_relocation;
};

static size_t descriptor_size(uint8_t version)
{
    return version == 1 ? 17 : version == 2 ? 20 : 16;
}

static unsigned address_size(uint8_t version)
{
    return version < 3 ? 4 : 8;
}

/* A row is an offset in the function, a byte that gives the number and width of its words, and then the
 * words. */
static void skip_rows(struct cursor *rows, const struct function_entry *function)
{
    for (uint32_t i = 0; i < function->row_count && !rows->overrun; i++) {
        cursor_skip(rows, 1U << (function->info & 15));
        uint8_t info = cursor_number(rows, 1);
        cursor_skip(rows, (info >> 1 & 15) << (info >> 5 & 3));
    }
}

/* Returns false if the function's rows are truncated. */
static bool read_function(struct function_entry *function, uint8_t version, struct cursor descriptor,
                          struct cursor rows)
{
    cursor_skip(&descriptor, address_size(version));
    function->size = cursor_number(&descriptor, 4);
    cursor_skip(&rows, cursor_number(&descriptor, 4));
    struct cursor *attributes = version < 3 ? &descriptor : &rows;
    function->row_count = cursor_number(attributes, version < 3 ? 4 : 2);
    function->info = cursor_number(attributes, 1);
    function->kind = version < 3 ? 0 : cursor_number(attributes, 1);
    function->repeat_size = version < 2 ? 0 : cursor_number(attributes, 1);
    function->rows = rows.next;
    skip_rows(&rows, function);
    function->rows_size = rows.next - function->rows;
    return !rows.overrun;
}

/* Finds the code that the descriptor at `place` describes. Returns false if there is none, or if it is not
 * live. */
static bool find_code(const struct layout *layout, struct table_reader *reader, uint64_t place,
                      struct function_entry *function)
{
    const struct object *source = reader->object->source;
    const struct elf_relocation *relocations = reader->section.relocations;
    const size_t count = reader->section.relocation_count;
    while (reader->next_relocation < count && relocations[reader->next_relocation].offset < place)
        reader->next_relocation++;
    const struct elf_relocation *relocation = &relocations[reader->next_relocation];
    if (reader->next_relocation == count || relocation->offset != place
        || relocation_symbol(relocation) >= source->table.count)
        return false;
    uint32_t symbol = relocation_symbol(relocation);
    function->object = reader->object;
    function->relocation = *relocation;
    function->section =
        reader->object->section_ids[elf_symbol_section(&source->file, &source->table, symbol)];
    function->offset = source->table.symbols[symbol].value + relocation->addend;
    return is_live(layout->liveness, function->section);
}

static void add_function(struct merged_table *table, const struct function_entry *function)
{
    PUSH(&table->functions, *function);
    table->row_count += function->row_count;
    table->rows_size += function->rows_size;
    table->most_rows = MAX(table->most_rows, function->row_count);
}

static const char *add_functions(struct merged_table *table, struct table_reader *reader, uint8_t version,
                                 struct cursor descriptors, struct cursor rows)
{
    /* If functions could share rows, a small input could make a huge output. */
    size_t rows_left = cursor_remaining(&rows);
    while (cursor_remaining(&descriptors)) {
        struct cursor descriptor = cursor_take(&descriptors, descriptor_size(version));
        struct function_entry function = { 0 };
        bool is_wanted =
            find_code(table->layout, reader, descriptor.next - reader->section.contents, &function);
        if (version >= 3 && function.object)
            table->wide_relocation_type = ELF64_R_TYPE(function.relocation.info);
        if (!is_wanted)
            continue;
        if (!read_function(&function, version, descriptor, rows) || function.rows_size > rows_left)
            return "is damaged";
        rows_left -= function.rows_size;
        add_function(table, &function);
    }
    return NULL;
}

/* Reads one table, of the several that other linkers' -r may have put into a section. Returns what is wrong,
 * or NULL. */
static const char *add_table(struct merged_table *table, struct table_reader *reader, struct cursor *input)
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
    if (version < 1 || version > NEWEST_VERSION)
        return format_text("has version %u, which is unknown", version);
    if (table->conventions && memcmp(conventions, table->conventions, 3) != 0)
        return "differs from an earlier object's in its ABI";
    table->flags = table->conventions ? table->flags & flags : flags;
    table->version = MAX(table->version, version);
    table->conventions = conventions;

    struct cursor descriptors = *input;
    cursor_skip(&descriptors, descriptors_offset);
    descriptors = cursor_take(&descriptors, function_count * descriptor_size(version));
    cursor_skip(input, rows_offset);
    struct cursor rows = cursor_take(input, rows_size);
    if (descriptors.overrun || input->overrun)
        return "is truncated";
    const char *problem = add_functions(table, reader, version, descriptors, rows);
    if (table->version >= 3 && table->most_rows > UINT16_MAX)
        return "cannot be merged, as version 3 has no room for 65,536 rows in a function";
    return problem;
}

static const char *add_section(struct merged_table *table, const struct linked_object *object, uint32_t index)
{
    const struct elf_file *file = &object->source->file;
    const struct target *target = table->layout->program->target;
    struct table_reader reader = {
        .object = object,
        .section = { .contents = elf_section_contents(file, index), .size = file->sections[index].size },
    };
    const char *problem = NULL;
    for (uint32_t i = 1; i < file->section_count && !problem; i++) {
        if (holds_relocations(&file->sections[i]) && file->sections[i].info == index)
            problem = attach_relocations(&reader.section, file, i, target);
    }
    sort_relocations(&reader.section, target);
    struct cursor input =
        cursor_over(reader.section.contents, reader.section.size, table->format->big_endian);
    while (cursor_remaining(&input) && !problem) {
        if (*input.next == 0)
            input.next++; /* Padding between tables. */
        else
            problem = add_table(table, &reader, &input);
    }
    return problem;
}

static uint8_t *write_header(const struct merged_table *table, uint8_t *to, bool is_sorted)
{
    to = write_number(table->format, to, 2, MAGIC);
    *to++ = table->version;
    *to++ = (is_sorted ? FLAG_SORTED : 0) | (table->flags & (FLAG_FRAME_POINTER | FLAG_FROM_FIELD));
    to = (uint8_t *)mempcpy(to, table->conventions, 3) + 1;
    to = write_number(table->format, to, 4, table->functions.count);
    to = write_number(table->format, to, 4, table->row_count);
    to = write_number(table->format, to, 4, table->rows_size);
    to = write_number(table->format, to, 4, 0);
    return write_number(table->format, to, 4, table->functions.count * descriptor_size(table->version));
}

static uint8_t *write_attributes(const struct merged_table *table, const struct function_entry *function,
                                 uint8_t *to)
{
    to = write_number(table->format, to, table->version < 3 ? 4 : 2, function->row_count);
    *to++ = function->info;
    if (table->version >= 3)
        *to++ = function->kind;
    if (table->version >= 2)
        *to++ = function->repeat_size;
    return table->version == 2 ? write_number(table->format, to, 2, 0) : to;
}

/* Where the next function goes in a table that is being written. */
struct table_writer {
    const struct merged_table *table;
    uint8_t *descriptor;
    uint8_t *first_row;
    uint8_t *rows;
};

static struct table_writer start_table(const struct merged_table *table, uint8_t *start, bool is_sorted)
{
    uint8_t *descriptors = write_header(table, start, is_sorted);
    uint8_t *rows = descriptors + table->functions.count * descriptor_size(table->version);
    return (struct table_writer){ table, descriptors, rows, rows };
}

static void write_function(struct table_writer *writer, const struct function_entry *function,
                           int64_t address)
{
    const struct merged_table *table = writer->table;
    uint8_t *to = write_number(table->format, writer->descriptor, address_size(table->version), address);
    to = write_number(table->format, to, 4, function->size);
    to = write_number(table->format, to, 4, writer->rows - writer->first_row);
    if (table->version < 3)
        to = write_attributes(table, function, to);
    else
        writer->rows = write_attributes(table, function, writer->rows);
    writer->descriptor = to;
    writer->rows = mempcpy(writer->rows, function->rows, function->rows_size);
}

static void write_table(const void *context, size_t part, uint8_t *start)
{
    (void)part;
    const struct merged_table *table = context;
    struct keyed *order = NEW_ARRAY(struct keyed, table->functions.count);
    for (size_t i = 0; i < table->functions.count; i++)
        order[i] = (struct keyed){
            address_at(table->layout, table->functions.items[i].section, table->functions.items[i].offset), i
        };
    order = sort_by_key(order, table->functions.count);

    struct table_writer writer = start_table(table, start, true);
    for (size_t i = 0; i < table->functions.count; i++) {
        uint64_t origin = synthetic_address(table->layout, SYNTHETIC_SFRAME)
                          + (table->flags & FLAG_FROM_FIELD ? writer.descriptor - start : 0);
        int64_t distance = (int64_t)(order[i].key - origin);
        if (table->version < 3 && distance != (int32_t)distance)
            report_error(".sframe is more than 2 GiB from a function that it describes");
        write_function(&writer, &table->functions.items[order[i].value], distance);
    }
}

/* For -r: the id of the object's .sframe section if it reaches the output, and otherwise zero. */
static uint32_t kept_table(const struct layout *layout, const struct linked_object *object)
{
    uint32_t id = object->sframe ? object->section_ids[object->sframe] : 0;
    return id && is_live(layout->liveness, id) ? id : 0;
}

/* Under -r, addresses stay relocations, and those belong to their objects. So the one table is dealt out to
 * the input sections, which lie end to end in the output:
 *
 *     a.o: header, a's descriptors  |  b.o: b's descriptors  |  c.o: c's descriptors, all rows */
static void deal_out_table(const struct merged_table *table, uint64_t size, struct program *program)
{
    uint8_t *start = NEW_ARRAY(uint8_t, size);
    struct table_writer writer = start_table(table, start, false);
    struct elf_relocation *relocations = NEW_ARRAY(struct elf_relocation, table->functions.count + 1);
    struct input_section *section = NULL;
    size_t next = 0;
    FOR_EACH(object, &program->objects) {
        uint32_t id = kept_table(table->layout, object);
        if (!id)
            continue;
        bool is_first = !section;
        section = &WRITABLE(program->sections)[id];
        section->contents = is_first ? start : writer.descriptor;
        section->alignment_log2 = is_first ? section->alignment_log2 : 0;
        section->relocations = relocations + next;
        section->relocation_encoding = RELOCATIONS_IN_HOST_FORM;
        section->relocation_count = 0;
        for (; next < table->functions.count && table->functions.items[next].object == object; next++) {
            const struct function_entry *function = &table->functions.items[next];
            relocations[next] = function->relocation;
            relocations[next].offset = writer.descriptor - section->contents;
            if (table->wide_relocation_type)
                relocations[next].info =
                    ELF64_R_INFO(relocation_symbol(&function->relocation), table->wide_relocation_type);
            section->relocation_count++;
            write_function(&writer, function, 0);
        }
        section->size = writer.descriptor - section->contents;
    }
    if (section)
        section->size += table->rows_size;
}

/* For -r. Returns false if the tables cannot be merged, and are to be copied as they are. */
static bool read_partial_tables(struct merged_table *table)
{
    const struct layout *layout = table->layout;
    uint32_t first = 0;
    FOR_EACH(object, &layout->program->objects) {
        uint32_t id = kept_table(layout, object);
        if (!id)
            continue;
        first = first ? first : id;
        /* A script may separate or reorder the sections. A damaged table is left for the final link to
         * report. */
        if (layout->section_rules[id] != layout->section_rules[first]
            || layout->rules.items[layout->section_rules[id]].sorting.by_file
            || add_section(table, object, object->sframe))
            return false;
    }
    return true;
}

static bool read_final_tables(struct merged_table *table)
{
    FOR_EACH(object, &table->layout->program->objects) {
        const char *problem = object->sframe ? add_section(table, object, object->sframe) : NULL;
        if (problem) {
            report_warning("%s: .sframe %s, so the output gets none", object_name(object->source), problem);
            return false;
        }
    }
    return true;
}

static void add_plt_stretch(struct merged_table *table, const struct plt_stretch *stretch)
{
    enum synthetic_section code = stretch->is_in_second ? SYNTHETIC_SECOND_PLT : SYNTHETIC_PLT;
    if (synthetic_size(table->layout, code) <= stretch->offset)
        return;
    const uint8_t rows[2][3] = {
        { 0, ROW_FROM_STACK_POINTER, stretch->depth },
        { stretch->after_push, ROW_FROM_STACK_POINTER, stretch->depth + table->format->word_size },
    };
    uint32_t row_count = stretch->after_push ? 2 : 1;
    bool repeats = stretch->after_push && !stretch->size;
    struct function_entry function = {
        .section = synthetic_id(code),
        .offset = stretch->offset,
        .size = stretch->size ? stretch->size : synthetic_size(table->layout, code) - stretch->offset,
        .row_count = row_count,
        .info = repeats ? FUNCTION_REPEATS : 0,
        .repeat_size = repeats ? stretch->entry_size : 0,
        .rows = copy_of(rows, sizeof rows),
        .rows_size = row_count * sizeof rows[0],
    };
    add_function(table, &function);
}

static void add_plt(struct merged_table *table, const struct slots *slots)
{
    const struct program *program = table->layout->program;
    if (!program->target->describe_plt_frames || !program->options->plt_unwind_information)
        return;
    struct plt_frames frames = program->target->describe_plt_frames(&slots->plt);
    FOR_EACH(stretch, &frames.stretches)
        add_plt_stretch(table, stretch);
}

void merge_sframe_tables(const struct slots *slots, struct program *program)
{
    const struct layout *layout = slots->layout;
    struct merged_table *table = NEW(struct merged_table);
    *table = (struct merged_table){ .layout = layout, .format = layout->program->target->format };
    bool is_partial = layout->program->options->kind == OUTPUT_RELOCATABLE;
    if (!(is_partial ? read_partial_tables(table) : read_final_tables(table)) || !table->conventions)
        return;
    if (!is_partial && table->functions.count)
        add_plt(table, slots);
    if (table->version >= 3) {
        table->flags = FLAG_FROM_FIELD;
        table->rows_size += table->functions.count * ATTRIBUTES_SIZE;
    }
    uint64_t size = HEADER_SIZE + table->functions.count * descriptor_size(table->version) + table->rows_size;
    if (size > UINT32_MAX)
        report_error(".sframe would be larger than 4 GiB");
    else if (is_partial)
        deal_out_table(table, size, program);
    else if (table->functions.count)
        fill_with_generator(program, SYNTHETIC_SFRAME, generate_whole(write_table, table, size));
}
