#include "debug/trim/line_units.h"

#include "sections/relocations.h"

/* Writes one unit and its abbreviation, an attribute at a time. */
struct unit_writer {
    struct unit_rewriter *rewriter;
    const struct unit *unit;
    struct new_contents *info;
    struct new_contents *abbreviations;
};

static struct new_contents *contents_for(const struct unit_writer *writer, enum dwarf_kind kind,
                                         struct dwarf_pointer pointer)
{
    struct dwarf_file *file = writer->unit->file;
    return &writer->rewriter->contents[pointed_section(file, kind, pointer) - file->sections.items];
}

static void put_number(const struct unit *unit, struct new_contents *to, unsigned size, uint64_t value)
{
    store(EXTEND(&to->bytes, size), size, unit->file->big_endian, value);
}

static void put_unsigned(struct new_contents *to, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *EXTEND(&to->bytes, 1) = value | 0x80;
    *EXTEND(&to->bytes, 1) = value;
}

/* The pointer was read from a field of the same size, so its relocation type and symbol can be reused. */
static void put_pointer(const struct unit *unit, struct new_contents *to, unsigned size,
                        struct dwarf_pointer pointer)
{
    if (pointer.relocation_info) {
        const struct symbol_table *table = &unit->file->object->source->table;
        pointer.offset -= table->symbols[ELF64_R_SYM(pointer.relocation_info)].value;
        PUSH(&to->relocations,
             (struct elf_relocation){ to->bytes.count, pointer.relocation_info, pointer.offset });
    }
    put_number(unit, to, size, pointer.offset);
}

/* An addend would not follow code that shrinks, so the address names the assembler's own label for its place.
 */
static void put_address(const struct unit_writer *writer, struct new_contents *to,
                        struct dwarf_pointer address)
{
    const struct unit *unit = writer->unit;
    const uint64_t place[] = { address.section, address.offset };
    const struct elf_symbol *label = string_map_find(&writer->rewriter->labels, place, sizeof place);
    if (label)
        address.relocation_info = ELF64_R_INFO(label - unit->file->object->source->table.symbols,
                                               ELF64_R_TYPE(address.relocation_info));
    put_pointer(unit, to, unit->format.address_size, address);
}

/* Leaves room for the length of a table, and returns where the table starts. */
static size_t start_table(const struct unit *unit, struct new_contents *to)
{
    if (unit->format.offset_size == 8)
        put_number(unit, to, 4, UINT32_MAX);
    EXTEND(&to->bytes, unit->format.offset_size);
    return to->bytes.count;
}

static void end_table(const struct unit *unit, struct new_contents *to, size_t start)
{
    unsigned size = unit->format.offset_size;
    store(to->bytes.items + start - size, size, unit->file->big_endian, to->bytes.count - start);
}

static void declare(const struct unit_writer *writer, unsigned attribute, unsigned form)
{
    put_unsigned(writer->abbreviations, attribute);
    put_unsigned(writer->abbreviations, form);
}

static void add_string(const struct unit_writer *writer, unsigned attribute, const char *text)
{
    if (!text)
        return;
    declare(writer, attribute, DW_FORM_string);
    memcpy(EXTEND(&writer->info->bytes, strlen(text) + 1), text, strlen(text) + 1);
}

static void add_offset(const struct unit_writer *writer, unsigned attribute, struct dwarf_pointer pointer)
{
    struct dwarf_format format = writer->unit->format;
    unsigned old_form = format.offset_size == 8 ? DW_FORM_data8 : DW_FORM_data4;
    declare(writer, attribute, format.version >= 4 ? DW_FORM_sec_offset : old_form);
    put_pointer(writer->unit, writer->info, format.offset_size, pointer);
}

static void add_address(const struct unit_writer *writer, unsigned attribute, struct dwarf_pointer address)
{
    declare(writer, attribute, DW_FORM_addr);
    put_address(writer, writer->info, address);
}

/* Writes a start and an end, not a length, so that the range becomes empty if its code is discarded later. */
static void put_range(const struct unit_writer *writer, struct new_contents *to,
                      const struct code_range *range)
{
    put_address(writer, to, range->start);
    put_address(writer, to, pointer_plus(range->start, range->size));
}

/* put_range_pairs and put_range_table return the offset at which the list starts. */
static size_t put_range_pairs(const struct unit_writer *writer, struct new_contents *to,
                              const range_vector *ranges)
{
    const struct unit *unit = writer->unit;
    size_t list = to->bytes.count;
    FOR_EACH(range, ranges)
        put_range(writer, to, range);
    put_number(unit, to, unit->format.address_size, 0);
    put_number(unit, to, unit->format.address_size, 0);
    return list;
}

static size_t put_range_table(const struct unit_writer *writer, struct new_contents *to,
                              const range_vector *ranges)
{
    const struct unit *unit = writer->unit;
    size_t table = start_table(unit, to);
    put_number(unit, to, 2, unit->format.version);
    put_number(unit, to, 1, unit->format.address_size);
    put_number(unit, to, 1, 0); /* The size of a segment. */
    put_number(unit, to, 4, 0); /* The number of indexed lists. */
    size_t list = to->bytes.count;
    FOR_EACH(range, ranges) {
        put_number(unit, to, 1, DW_RLE_start_end);
        put_range(writer, to, range);
    }
    put_number(unit, to, 1, DW_RLE_end_of_list);
    end_table(unit, to, table);
    return list;
}

static void add_ranges(const struct unit_writer *writer)
{
    const struct unit *unit = writer->unit;
    const range_vector *ranges = &writer->rewriter->ranges;
    if (ranges->count == 1) {
        add_address(writer, DW_AT_low_pc, ranges->items->start);
        add_address(writer, DW_AT_high_pc, pointer_plus(ranges->items->start, ranges->items->size));
    } else if (ranges->count > 1) {
        struct dwarf_pointer list = range_list_anchor(unit);
        struct new_contents *to = contents_for(writer, range_list_kind(unit), list);
        list.offset = (unit->format.version == 5 ? put_range_table : put_range_pairs)(writer, to, ranges);
        add_address(writer, DW_AT_low_pc, (struct dwarf_pointer){ 0 });
        add_offset(writer, DW_AT_ranges, list);
    }
}

static void add_attributes(const struct unit_writer *writer)
{
    const struct unit *unit = writer->unit;
    struct line_table *lines = &writer->rewriter->reader.lines;
    bool has_lines = read_line_table(lines, unit);
    writer->rewriter->needs_strings |= has_lines && lines->uses_debug_str;
    /* A skeleton's name is in its .dwo file, but the first file of its line table has the same name. */
    const char *name = string_value(unit, &unit->root, AT_NAME);
    add_string(writer, DW_AT_name, name ? name : source_path(lines, lines->format.version < 5));
    add_string(writer, DW_AT_comp_dir, string_value(unit, &unit->root, AT_COMP_DIR));
    if (has_attribute(&unit->root, AT_LANGUAGE)) {
        declare(writer, DW_AT_language, DW_FORM_data2);
        put_number(unit, writer->info, 2, number_value(unit, &unit->root, AT_LANGUAGE));
    }
    if (has_lines)
        add_offset(writer, DW_AT_stmt_list, offset_value(unit, &unit->root, AT_STMT_LIST));
    add_ranges(writer);
}

static void write_unit(struct unit_rewriter *rewriter, const struct unit *unit)
{
    const unsigned code = 1;
    struct unit_writer writer = { .rewriter = rewriter, .unit = unit };
    struct dwarf_pointer abbreviations = unit->abbreviations_pointer;
    struct new_contents *info = writer.info = &rewriter->contents[unit->section - unit->file->sections.items];
    writer.abbreviations = contents_for(&writer, DWARF_ABBREV, abbreviations);
    abbreviations.offset = writer.abbreviations->bytes.count;
    *string_map_slot(&rewriter->new_offsets, copy_of(&unit->start, sizeof unit->start), sizeof unit->start) =
        copy_of(&info->bytes.count, sizeof(size_t));

    size_t start = start_table(unit, info);
    put_number(unit, info, 2, unit->format.version);
    if (unit->format.version == 5) {
        put_number(unit, info, 1, DW_UT_compile);
        put_number(unit, info, 1, unit->format.address_size);
    }
    put_pointer(unit, info, unit->format.offset_size, abbreviations);
    if (unit->format.version < 5)
        put_number(unit, info, 1, unit->format.address_size);
    put_unsigned(info, code);
    put_unsigned(writer.abbreviations, code);
    put_unsigned(writer.abbreviations, DW_TAG_compile_unit);
    put_unsigned(writer.abbreviations, 0); /* It has no children. */
    add_attributes(&writer);
    declare(&writer, 0, 0);
    put_unsigned(writer.abbreviations, 0); /* The table ends. */
    end_table(unit, info, start);
}

/* Each table in .debug_aranges refers to its unit, which has moved. Returns false if one refers to no
 * unit. */
static bool follow_moved_units(struct unit_rewriter *rewriter, struct input_section *section)
{
    struct dwarf_file *file = &rewriter->reader.file;
    struct elf_relocation *relocations = own_relocations(section, file->program->target);
    for (struct elf_relocation *one = relocations; one < relocations + section->relocation_count; one++) {
        struct dwarf_pointer pointer = relocation_pointer(file, one);
        struct dwarf_section *units = section_with_index(file, pointer.section);
        if (!units)
            continue;
        load_dwarf_section(file, units);
        const uint8_t *start = section_cursor(file, units, pointer.offset).next;
        const size_t *moved = string_map_find(&rewriter->new_offsets, &start, sizeof start);
        if (!moved)
            return false;
        one->addend += *moved - pointer.offset;
    }
    return true;
}

static void list_labels(struct unit_rewriter *rewriter, const struct object *source)
{
    rewriter->labels = (struct string_map){ 0 };
    for (uint32_t i = 1; i < source->table.first_global; i++) {
        const uint64_t place[] = { elf_symbol_section(&source->file, &source->table, i),
                                   source->table.symbols[i].value };
        if (place[0] < source->file.section_count && (source->file.sections[place[0]].flags & SHF_EXECINSTR))
            *string_map_slot(&rewriter->labels, copy_of(place, sizeof place), sizeof place) =
                (void *)&source->table.symbols[i];
    }
}

static void drop_discarded_ranges(const struct linked_object *object, range_vector *ranges)
{
    size_t count = 0;
    FOR_EACH(range, ranges) {
        if (object->section_ids[range->start.section])
            ranges->items[count++] = *range;
    }
    ranges->count = count;
}

static void install_contents(struct input_section *section, const struct new_contents *contents)
{
    section->kind = SECTION_PLAIN;
    section->first_frame = 0;
    section->contents = contents->bytes.items;
    section->size = contents->bytes.count;
    section->relocations = contents->relocations.items;
    section->relocation_count = contents->relocations.count;
    section->relocation_encoding = RELOCATIONS_IN_HOST_FORM;
}

void rewrite_units(struct unit_rewriter *rewriter, struct program *program,
                   const struct linked_object *object, bool *is_needed)
{
    struct dwarf_file *file = &rewriter->reader.file;
    struct unit *unit = &rewriter->reader.unit;
    start_reading(&rewriter->reader, program, object, AS_LINKED);
    rewriter->contents = NEW_ARRAY(struct new_contents, file->sections.count);
    rewriter->needs_strings = false;
    rewriter->new_offsets = (struct string_map){ 0 };
    if (program->target->shrinking)
        list_labels(rewriter, object->source);
    while (next_unit(unit)) {
        if (is_type_unit(unit))
            continue;
        read_unit_ranges(unit, &rewriter->ranges);
        drop_discarded_ranges(object, &rewriter->ranges);
        if (!file->damage)
            write_unit(rewriter, unit);
    }
    if (file->damage)
        return;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (program->sections[id].family == FAMILY_DEBUG_ARANGES)
            is_needed[id - object->first_section] =
                follow_moved_units(rewriter, &WRITABLE(program->sections)[id]);
    }
    FOR_EACH(section, &file->sections) {
        const struct new_contents *contents = &rewriter->contents[section - file->sections.items];
        if (contents->bytes.count) {
            install_contents(&WRITABLE(program->sections)[section->id], contents);
            is_needed[section->id - object->first_section] = true;
        }
        if (section->kind == DWARF_STR && rewriter->needs_strings)
            is_needed[section->id - object->first_section] = true;
    }
}
