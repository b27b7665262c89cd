#include "debug/names/names.h"

#include "base/diagnostics.h"
#include "debug/areas.h"
#include "debug/compact/compact.h"
#include "debug/names/entry_pool.h"
#include "layout/offset_map.h"
#include "layout/outputs.h"
#include "symbols/internal.h"

/* The parts of the index, in file order. The first three after the header are the lists of units. */
enum name_area {
    HEADER_AREA,
    UNITS_AREA,
    BUCKETS_AREA = UNITS_AREA + UNIT_CLASS_COUNT,
    HASHES_AREA,
    STRING_OFFSETS_AREA,
    ENTRY_OFFSETS_AREA,
    ABBREVIATIONS_AREA,
    ENTRIES_AREA,
    NAME_AREA_COUNT,
};

enum {
    NAMES_VERSION = 5,
    COUNT_SIZE = 4,
    SIGNATURE_SIZE = 8,
    /* The version, its padding and seven counts. */
    HEADER_SIZE_AFTER_LENGTH = 4 + 7 * COUNT_SIZE,
};

/* Lengths from here on are reserved in the 32-bit format. */
static const uint64_t short_format_limit = 0xfffffff0;

struct unit_list {
    const struct name_index *index;
    VECTOR(const struct listed_unit *) units;
};

struct name_index {
    const struct layout *layout;
    const struct elf_format *format;
    struct name_index_sections sections;
    const struct compaction *compaction;
    uint64_t compacted_strings_size; /* The added strings follow these. */
    unsigned offset_size;
    struct unit_list lists[UNIT_CLASS_COUNT];
    struct name_rows rows;
    struct entry_pool pool;
    const struct generator *areas[NAME_AREA_COUNT];
};

struct name_index_sections create_name_index_sections(struct program *program)
{
    struct name_index_sections sections = { 0 };
    if (wants_name_index(program->options) && !wants_compaction(program->options)) {
        sections.index =
            add_internal_section(program, (struct section_shape){ ".debug_names", SHT_PROGBITS, 0, 4, 0 });
        sections.strings = add_internal_section(
            program, (struct section_shape){ ".debug_str", SHT_PROGBITS, SHF_MERGE | SHF_STRINGS, 1, 1 });
    }
    return sections;
}

static void write_header(const void *context, size_t part, uint8_t *to)
{
    const struct name_index *index = context;
    (void)part;
    uint64_t length = HEADER_SIZE_AFTER_LENGTH;
    for (enum name_area area = UNITS_AREA; area < NAME_AREA_COUNT; area++)
        length += generated_size(index->areas[area]);
    if (index->offset_size == 8)
        to = write_number(index->format, to, 4, UINT32_MAX);
    to = write_number(index->format, to, index->offset_size, length);
    to = write_number(index->format, to, 2, NAMES_VERSION) + 2;
    for (enum unit_class class = 0; class < UNIT_CLASS_COUNT; class ++)
        to = write_number(index->format, to, COUNT_SIZE, index->lists[class].units.count);
    to = write_number(index->format, to, COUNT_SIZE, index->rows.bucket_count);
    to = write_number(index->format, to, COUNT_SIZE, index->rows.count);
    write_number(index->format, to, COUNT_SIZE, generated_size(index->pool.abbreviations));
}

/* Where a byte of an input section lies in its output section. */
static uint64_t output_offset(const struct layout *layout, uint32_t section, uint64_t offset)
{
    uint64_t address;
    map_offset(layout, section, offset, &address);
    return address - output_of(layout, section)->address;
}

static void write_units(const void *context, size_t part, uint8_t *to)
{
    const struct unit_list *list = context;
    const struct name_index *index = list->index;
    FOR_EACH_RECORD(i, part, list->units.count) {
        const struct listed_unit *unit = list->units.items[i];
        if (unit->class == FOREIGN_TYPE_UNIT)
            to = write_number(index->format, to, SIGNATURE_SIZE, unit->offset);
        else
            to = write_number(index->format, to, index->offset_size,
                              output_offset(index->layout, unit->section, unit->offset));
    }
}

/* A bucket holds the number of its first row, counted from 1, or zero. */
static void write_buckets(const void *context, size_t part, uint8_t *to)
{
    const struct name_index *index = context;
    const struct name_rows *rows = &index->rows;
    size_t row = FIRST_NOT_BEFORE(i, 0, rows->count, bucket_of_row(rows, i) < part * RECORDS_PER_PART);
    FOR_EACH_RECORD(bucket, part, rows->bucket_count) {
        size_t first = row;
        while (row < rows->count && bucket_of_row(rows, row) == bucket)
            row++;
        to = write_number(index->format, to, COUNT_SIZE, row > first ? first + 1 : 0);
    }
}

static void write_hashes(const void *context, size_t part, uint8_t *to)
{
    const struct name_index *index = context;
    FOR_EACH_RECORD(row, part, index->rows.count)
        to = write_number(index->format, to, COUNT_SIZE, hash_of_row(&index->rows, row));
}

static uint64_t string_offset(const struct name_index *index, const struct name_string *string)
{
    if (string->section)
        return compacted_string_offset(index->compaction,
                                       output_offset(index->layout, string->section, string->offset));
    uint64_t added = index->rows.added_offsets[string->id];
    return index->compaction ? index->compacted_strings_size + added
                             : output_offset(index->layout, index->sections.strings, added);
}

static void write_string_offsets(const void *context, size_t part, uint8_t *to)
{
    const struct name_index *index = context;
    FOR_EACH_RECORD(row, part, index->rows.count)
        to = write_number(index->format, to, index->offset_size,
                          string_offset(index, string_of_row(&index->rows, row)));
}

static void write_entry_offsets(const void *context, size_t part, uint8_t *to)
{
    const struct name_index *index = context;
    FOR_EACH_RECORD(row, part, index->rows.count)
        to = write_number(index->format, to, index->offset_size, entries_offset(&index->pool, row));
}

static const struct generator *plan_areas(struct name_index *index, unsigned offset_size)
{
    const struct generator **areas = index->areas;
    size_t row_count = index->rows.count;
    index->offset_size = offset_size;
    areas[HEADER_AREA] =
        generate_whole(write_header, index, (offset_size == 8 ? 12 : 4) + HEADER_SIZE_AFTER_LENGTH);
    for (enum unit_class class = 0; class < UNIT_CLASS_COUNT; class ++)
        areas[UNITS_AREA + class] =
            generate_records(write_units, &index->lists[class], index->lists[class].units.count,
                             class == FOREIGN_TYPE_UNIT ? SIGNATURE_SIZE : offset_size);
    areas[BUCKETS_AREA] = generate_records(write_buckets, index, index->rows.bucket_count, COUNT_SIZE);
    areas[HASHES_AREA] = generate_records(write_hashes, index, row_count, COUNT_SIZE);
    areas[STRING_OFFSETS_AREA] = generate_records(write_string_offsets, index, row_count, offset_size);
    areas[ENTRY_OFFSETS_AREA] = generate_records(write_entry_offsets, index, row_count, offset_size);
    areas[ABBREVIATIONS_AREA] = index->pool.abbreviations;
    areas[ENTRIES_AREA] = index->pool.entries;
    return join_areas(areas, NAME_AREA_COUNT);
}

/* Foreign type units are numbered on from the local ones. */
static void list_units(struct name_index *index, const struct object_names *objects, enum unit_class class)
{
    struct unit_list *list = &index->lists[class];
    uint32_t first = class == FOREIGN_TYPE_UNIT ? index->lists[LOCAL_TYPE_UNIT].units.count : 0;
    list->index = index;
    for (size_t rank = 0; rank < index->layout->program->objects.count; rank++) {
        FOR_EACH(unit, &objects[rank].units) {
            if (unit->class == class && !unit->is_borrowed) {
                unit->number = first + list->units.count;
                PUSH(&list->units, unit);
            }
        }
    }
}

/* lldb knows the units that an index covers by their offsets alone. It would mistake some of those in
 * .debug_types for them, and never read them. */
static bool warn_of_debug_types(const struct program *program, const struct object_names *objects)
{
    for (size_t rank = 0; rank < program->objects.count; rank++) {
        if (objects[rank].has_debug_types) {
            report_warning("--debug-names: %s has type units in .debug_types, which the index cannot list; "
                           "the output gets none\n  hint: compile it with -gdwarf-5",
                           object_name(program->objects.items[rank].source));
            return true;
        }
    }
    return false;
}

static bool is_large_family(const struct layout *layout, enum family family)
{
    const struct program *program = layout->program;
    uint64_t size = 0;
    FOR_EACH(object, &program->objects) {
        for (uint32_t id = object->first_section; id < object->end_section; id++) {
            const struct input_section *section = &program->sections[id];
            if (section->family == family && is_live(layout->liveness, id))
                size += section->size + section_alignment(section) - 1;
        }
    }
    return size > UINT32_MAX;
}

/* Compaction leaves the units in the order of their objects. */
static void number_borrowed_units(const struct name_index *index, const struct object_names *objects)
{
    const struct layout *layout = index->layout;
    const struct listed_unit **listed = index->lists[COMPILE_UNIT].units.items;
    for (size_t rank = 0; rank < layout->program->objects.count; rank++) {
        FOR_EACH(unit, &objects[rank].units) {
            if (unit->is_borrowed)
                unit->number = FIRST_NOT_BEFORE(i, 0, index->lists[COMPILE_UNIT].units.count,
                                                output_offset(layout, listed[i]->section, listed[i]->offset)
                                                    < output_offset(layout, unit->section, unit->offset));
        }
    }
}

/* Returns NULL if the output gets no index. */
static const struct generator *plan_index(struct name_index *index, const struct output_section *strings)
{
    const struct layout *layout = index->layout;
    struct object_names *objects = collect_names(layout, strings, index->compaction);
    if (warn_of_debug_types(layout->program, objects))
        return NULL;
    index->format = layout->program->target->format;
    uint32_t unit_counts[UNIT_CLASS_COUNT];
    for (enum unit_class class = 0; class < UNIT_CLASS_COUNT; class ++) {
        list_units(index, objects, class);
        unit_counts[class] = index->lists[class].units.count;
    }
    number_borrowed_units(index, objects);
    index->rows = make_name_rows(layout, objects);
    if (!index->rows.count || !unit_counts[COMPILE_UNIT])
        return NULL;
    index->pool = plan_entry_pool(layout, &index->rows, unit_counts);
    const struct generator *generator = plan_areas(index, 4);
    if (generated_size(generator) >= short_format_limit || is_large_family(layout, FAMILY_DEBUG_INFO)
        || is_large_family(layout, FAMILY_DEBUG_STR))
        generator = plan_areas(index, 8);
    return generator;
}

void plan_name_index(struct name_index_sections sections, const struct layout *layout,
                     struct program *program)
{
    /* A script may have discarded either section. */
    if (!sections.index || !is_live(layout->liveness, sections.index)
        || !is_live(layout->liveness, sections.strings))
        return;
    struct name_index *index = NEW(struct name_index);
    *index = (struct name_index){ .layout = layout, .sections = sections };
    const struct generator *generator = plan_index(index, output_of(layout, sections.strings));
    if (!generator)
        return;
    give_generator(&WRITABLE(program->sections)[sections.strings], index->rows.added_strings);
    give_generator(&WRITABLE(program->sections)[sections.index], generator);
}

static void append_strings(struct layout *layout, const struct output_section *kept,
                           const struct generator *added)
{
    if (kept) {
        const struct generator *both[] = { kept->generator, added };
        writable_output(layout, kept)->generator = join_areas(copy_of(both, sizeof both), ARRAY_LENGTH(both));
        return;
    }
    struct output_section *output = append_output(layout, ".debug_str", SHT_PROGBITS, 1);
    output->flags = SHF_MERGE | SHF_STRINGS;
    output->entry_size = 1;
    output->generator = added;
}

void append_name_index(struct layout *layout, const struct compaction *compaction)
{
    if (!wants_name_index(layout->program->options))
        return;
    if (!compaction) {
        if (find_output(layout, ".debug_info"))
            report_warning("--debug-names: the output gets no index, since it could not be compacted");
        return;
    }
    const struct output_section *strings = find_output(layout, ".debug_str");
    strings = strings && strings->generator ? strings : NULL;
    struct name_index *index = NEW(struct name_index);
    *index = (struct name_index){ .layout = layout,
                                  .compaction = compaction,
                                  .compacted_strings_size = strings ? strings->size : 0 };
    const struct generator *generator = plan_index(index, strings);
    if (!generator)
        return;
    append_strings(layout, strings, index->rows.added_strings);
    append_output(layout, ".debug_names", SHT_PROGBITS, 4)->generator = generator;
}
