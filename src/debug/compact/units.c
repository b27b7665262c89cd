#include "debug/compact/units.h"

#include "base/search.h"
#include "debug/dwarf/scopes.h"

enum {
    /* Assemblers for all processors use this number. */
    DW_LANG_Mips_Assembler = 0x8001
};

static struct digest digest_of_directory(const char *path)
{
    path = without_dots(path);
    return digest_of_bytes(path, strlen(path));
}

/* Units may spell the path of one header in different ways. */
static struct digest digest_of_file(const struct unit_reader *reader, const struct line_table *lines,
                                    size_t number)
{
    const struct source_file *file = &lines->files.items[number];
    if (!file->name)
        return (struct digest){ 0 };
    const char *name = file->name;
    struct digest directory;
    if (!strchr(name, '/') && file->directory < lines->directories.count) {
        directory = reader->directory_digests.items[file->directory];
    } else {
        const char *path = without_dots(join_paths(lines->build_directory, source_path(lines, number)));
        const char *slash = strrchr(path, '/');
        name = slash ? slash + 1 : path;
        directory = digest_of_bytes(path, slash ? slash - path : 0);
    }
    return join_digests(directory, digest_of_bytes(name, strlen(name)));
}

static bool read_files(struct source_unit *unit, struct unit_reader *reader)
{
    struct line_table *lines = &unit->lines;
    unit->has_line_table = has_attribute(&reader->unit.root, AT_STMT_LIST);
    if (!unit->has_line_table)
        return true;
    if (!read_line_table(lines, &reader->unit) || lines->uses_debug_str
        || lines->format.offset_size != OFFSET_SIZE)
        return false;
    reader->directory_digests.count = 0;
    FOR_EACH(directory, &lines->directories) {
        if (!directory->name)
            return false;
        PUSH(&reader->directory_digests,
             digest_of_directory(join_paths(lines->build_directory, directory->name)));
    }
    struct digest *digests = NEW_ARRAY(struct digest, lines->files.count);
    for (size_t number = 0; number < lines->files.count; number++)
        digests[number] = digest_of_file(reader, lines, number);
    unit->file_digests = digests;
    uint64_t start = offset_value(&reader->unit, &reader->unit.root, AT_STMT_LIST).offset;
    PUSH(&unit->line_extents, (struct extent){ start, lines->program.next - lines->section->bytes - start });
    return true;
}

/* The root's own DW_AT_ranges may come before the address that it counts from. */
enum fate find_base_fate(const struct source_unit *unit)
{
    struct cursor cursor = entry_cursor(unit, unit->first_entry);
    const struct field_list *list = read_entry_code(unit, &cursor);
    FOR_EACH_FIELD(field, unit, list) {
        struct field_value value = read_field(unit, field, &cursor);
        if (field->name == DW_AT_low_pc && field->role == ROLE_ADDRESS)
            return address_fate(unit, field, value);
    }
    return FATE_PRESENT;
}

static bool read_unit(struct source_unit *unit, struct unit_reader *reader)
{
    const struct unit *plain = &reader->unit;
    const struct die *root = &plain->root;
    unit->language = number_value(plain, root, AT_LANGUAGE);
    unit->end = plain->end - plain->section->bytes;
    if (plain->format.version < 4 || plain->format.offset_size != OFFSET_SIZE || plain->type != DW_UT_compile
        || root->abbreviation->tag != DW_TAG_compile_unit || has_attribute(root, AT_DWO_NAME))
        return false;
    unit->start = unit_offset(plain);
    unit->first_entry = root->start - plain->section->bytes;

    unit->format = plain->format;
    unit->string_offsets_base = plain->string_offsets.offset;
    unit->addresses_base = plain->addresses.offset;
    unit->range_lists_base = offset_value(plain, root, AT_RNGLISTS_BASE).offset;
    unit->location_lists_base = offset_value(plain, root, AT_LOCLISTS_BASE).offset;
    if (!read_field_lists(unit, plain->abbreviations_pointer.offset, &reader->buffers))
        return false;
    return read_files(unit, reader);
}

/* Sets `found` to the object's section of this kind, or to NULL. Returns false if it has several. */
static bool find_contribution(const struct object_sections *sections, enum dwarf_kind kind,
                              const struct contribution **found)
{
    size_t count = 0;
    *found = NULL;
    FOR_EACH(contribution, &sections->contributions) {
        if (contribution->kind == kind) {
            *found = contribution;
            count++;
        }
    }
    return count <= 1;
}

static bool has_contribution(const struct object_sections *sections, enum dwarf_kind kind)
{
    const struct contribution *found;
    find_contribution(sections, kind, &found);
    return found;
}

/* Units that share a table would each get a copy of it. */
static bool has_enough_tables(const struct source_object *object, const struct object_sections *sections)
{
    uint64_t used = 0;
    uint64_t available = 0;
    FOR_EACH(unit, &object->units) {
        if (unit->has_line_table)
            used += unit->line_extents.items->size + cursor_remaining(&unit->lines.program);
    }
    FOR_EACH(contribution, &sections->contributions)
        available += contribution->kind == DWARF_LINE ? contribution->end - contribution->start : 0;
    return used <= available;
}

bool read_units(struct compaction *compaction, size_t rank, struct unit_reader *reader)
{
    struct source_object *object = &compaction->objects[rank];
    const struct object_sections *sections = &compaction->dwarf.objects[rank];
    open_linked_dwarf(&reader->file, &compaction->dwarf, rank);
    /* Macros may name their strings by index, and the table of those is not kept. */
    if (sections->is_entangled || has_contribution(sections, DWARF_TYPES)
        || (has_contribution(sections, DWARF_MACRO) && has_contribution(sections, DWARF_STR_OFFSETS))
        || !find_contribution(sections, DWARF_INFO, &object->info) || !object->info)
        return false;
    confine_units(&reader->unit, &reader->file, object->info->start, object->info->end);
    while (next_unit(&reader->unit)) {
        PUSH(&object->units, (struct source_unit){ .object = object, .dwarf = &compaction->dwarf });
        if (!read_unit(&object->units.items[object->units.count - 1], reader))
            return false;
    }
    return !reader->file.damage && object->units.count && has_enough_tables(object, sections);
}

/* With -g1, there are functions but no types. */
enum detail find_detail(const struct source_object *object)
{
    FOR_EACH(unit, &object->units) {
        for (size_t code = 0; code < unit->abbreviation_count; code++) {
            if (unit->abbreviations[code].tag == DW_TAG_base_type
                || is_class_tag(unit->abbreviations[code].tag))
                return DETAIL_FULL;
        }
    }
    return DETAIL_LINES;
}

bool may_declare_types(const struct compaction *compaction, size_t rank)
{
    const struct source_object *object = &compaction->objects[rank];
    if (object->units.count == 1 && object->units.items->language == DW_LANG_Mips_Assembler)
        return object->units.items->end != object->info->end;
    return has_contribution(&compaction->dwarf.objects[rank], DWARF_INFO);
}

static void add_extent(extent_vector *extents, struct extent extent)
{
    size_t last = extents->count - 1;
    if (extents->count && extents->items[last].start + extents->items[last].size == extent.start)
        extents->items[last].size += extent.size;
    else
        PUSH(extents, extent);
}

/* Reads a sequence of the line program, and returns whether it stays. */
static bool read_sequence(const struct source_unit *unit, struct cursor *program)
{
    const struct line_table *lines = &unit->lines;
    bool has_address = false;
    bool has_code = false;
    while (cursor_remaining(program)) {
        unsigned opcode = cursor_number(program, 1);
        if (opcode >= lines->opcode_base)
            continue;
        if (opcode == DW_LNS_fixed_advance_pc) {
            cursor_skip(program, 2);
        } else if (opcode != DW_LNS_extended) {
            for (unsigned i = 0; i < lines->operand_counts[opcode - 1]; i++)
                cursor_unsigned(program);
        } else {
            struct cursor operation = cursor_take(program, cursor_unsigned(program));
            opcode = cursor_number(&operation, 1);
            if (opcode == DW_LNE_end_sequence)
                break;
            /* Files that the program defines would be missing from the lists. */
            program->overrun |= opcode == DW_LNE_define_file;
            if (opcode == DW_LNE_set_address && cursor_remaining(&operation) >= unit->format.address_size) {
                has_address = true;
                has_code |= is_present(unit, fate_at(&unit->dwarf->sections[DWARF_LINE], operation.next));
            }
        }
    }
    return has_code || !has_address;
}

static bool sift_sequences(struct source_unit *unit)
{
    const uint8_t *section = unit->dwarf->sections[DWARF_LINE].bytes;
    struct cursor program = unit->lines.program;
    while (cursor_remaining(&program)) {
        const uint8_t *start = program.next;
        if (read_sequence(unit, &program)) {
            add_extent(&unit->line_extents, (struct extent){ start - section, program.next - start });
            unit->has_live_lines = true;
        }
    }
    return !program.overrun;
}

static bool sift_address_ranges(const struct source_object *object, const struct linked_section *section,
                                struct cursor *rest)
{
    uint8_t offset_size;
    const uint8_t *start = rest->next;
    struct cursor table = take_table(rest, &offset_size);
    unsigned version = cursor_number(&table, 2);
    uint64_t owner = cursor_number(&table, offset_size);
    unsigned address_size = cursor_number(&table, 1);
    unsigned segment_size = cursor_number(&table, 1);
    size_t index = FIRST_NOT_BEFORE(i, 0, object->units.count - 1, object->units.items[i].start < owner);
    struct source_unit *unit = &object->units.items[index];
    if (version != ARANGES_VERSION || unit->start != owner || address_size != unit->format.address_size
        || segment_size)
        return false;
    unit->has_address_table = true;
    size_t header_size = table.next - start;
    cursor_skip(&table, align_up(header_size, 2 * (size_t)address_size) - header_size);
    while (cursor_remaining(&table)) {
        enum fate fate = fate_at(section, table.next);
        uint64_t address = cursor_number(&table, address_size);
        uint64_t size = cursor_number(&table, address_size);
        if (size && is_present(unit, fate))
            add_extent(&unit->address_ranges, (struct extent){ address, size });
    }
    return !table.overrun;
}

bool sift_address_tables(struct compaction *compaction, size_t rank)
{
    const struct source_object *object = &compaction->objects[rank];
    const struct linked_dwarf *dwarf = &compaction->dwarf;
    FOR_EACH(unit, &object->units) {
        if (unit->has_line_table && !sift_sequences(unit))
            return false;
    }
    FOR_EACH(contribution, &dwarf->objects[rank].contributions) {
        if (contribution->kind != DWARF_ARANGES)
            continue;
        struct cursor rest = linked_cursor(dwarf, DWARF_ARANGES, contribution->start);
        rest = cursor_take(&rest, contribution->end - contribution->start);
        while (cursor_remaining(&rest)) {
            if (!sift_address_ranges(object, &dwarf->sections[DWARF_ARANGES], &rest))
                return false;
        }
    }
    return true;
}
