#include "debug/index/index.h"

#include "base/diagnostics.h"
#include "debug/areas.h"
#include "debug/index/name_table.h"
#include "layout/offset_map.h"
#include "layout/outputs.h"

struct index {
    const struct layout *layout;
    struct index_contents contents;
    VECTOR(const struct indexed_unit *) units; /* Type units come last. */
    size_t first_type_unit;
    const struct generator *areas[AREA_COUNT];
};

/* The header gives the end of each area before the constant pool, which holds the lists and the texts. */
static bool precedes_constant_pool(enum area area)
{
    return area < AREA_LISTS;
}

static void write_header(const void *context, size_t part, uint8_t *to)
{
    const struct index *index = context;
    (void)part;
    to = put_index_number(to, INDEX_WORD_SIZE, INDEX_VERSION);
    uint64_t offset = 0;
    for (enum area area = AREA_HEADER; precedes_constant_pool(area); area++) {
        offset += generated_size(index->areas[area]);
        to = put_index_number(to, INDEX_WORD_SIZE, offset);
    }
}

uint8_t *write_unit_entry(const struct layout *layout, const struct indexed_unit *unit, uint8_t *to)
{
    uint64_t start = layout->section_addresses[unit->section] - output_of(layout, unit->section)->address;
    to = put_index_number(to, 8, start + unit->offset);
    if (!unit->is_type)
        return put_index_number(to, 8, unit->size);
    to = put_index_number(to, 8, unit->type_offset);
    return put_index_number(to, 8, unit->signature);
}

void write_range_entries(const struct layout *layout, const struct object_index *object, uint8_t *to)
{
    FOR_EACH(range, &object->ranges) {
        to = put_index_number(to, 8, address_at(layout, range->section, range->offset));
        to = put_index_number(to, 8, address_at(layout, range->section, range->offset + range->size));
        to = put_index_number(to, INDEX_WORD_SIZE, object->units.items[range->unit].number);
    }
}

static void write_units(const void *context, size_t part, uint8_t *to)
{
    const struct index *index = context;
    FOR_EACH_RECORD(i, part, index->first_type_unit)
        to = write_unit_entry(index->layout, index->units.items[i], to);
}

static void write_type_units(const void *context, size_t part, uint8_t *to)
{
    const struct index *index = context;
    FOR_EACH_RECORD(i, part, index->units.count - index->first_type_unit)
        to = write_unit_entry(index->layout, index->units.items[index->first_type_unit + i], to);
}

static void write_ranges(const void *context, size_t rank, uint8_t *to)
{
    const struct index *index = context;
    write_range_entries(index->layout, &index->contents.objects[rank], to);
}

static const struct generator *plan_ranges(const struct index *index, size_t object_count)
{
    uint64_t *offsets = NEW_ARRAY(uint64_t, object_count + 1);
    for (size_t rank = 0; rank < object_count; rank++)
        offsets[rank + 1] = offsets[rank] + index->contents.objects[rank].ranges.count * INDEX_RANGE_SIZE;
    return generate_parts(write_ranges, index, object_count, offsets);
}

static void number_units(struct index *index, size_t object_count, bool of_types)
{
    for (size_t rank = 0; rank < object_count; rank++) {
        FOR_EACH(unit, &index->contents.objects[rank].units) {
            if (unit->is_type == of_types) {
                unit->number = index->units.count;
                PUSH(&index->units, unit);
            }
        }
    }
}

/* DWARF 4 keeps type units in .debug_types and DWARF 5 in .debug_info, and the index cannot say which. */
static bool warn_of_scattered_types(const struct index *index)
{
    const struct layout *layout = index->layout;
    const struct program *program = layout->program;
    for (size_t i = index->first_type_unit + 1; i < index->units.count; i++) {
        uint32_t one = index->units.items[i - 1]->section;
        uint32_t other = index->units.items[i]->section;
        if (output_of(layout, one) != output_of(layout, other)) {
            report_warning("--gdb-index: %s has type units in %s, and %s in %s; the output gets no index\n"
                           "  hint: compile both for one version of DWARF",
                           object_name(object_of(program, &program->sections[one])->source),
                           output_of(layout, one)->name,
                           object_name(object_of(program, &program->sections[other])->source),
                           output_of(layout, other)->name);
            return true;
        }
    }
    return false;
}

static const struct generator *plan_areas(struct index *index, size_t object_count)
{
    struct name_table names = plan_name_table(&index->contents, object_count);
    size_t type_count = index->units.count - index->first_type_unit;
    index->areas[AREA_HEADER] =
        generate_whole(write_header, index, (uint64_t)INDEX_HEADER_SIZE_IN_WORDS * INDEX_WORD_SIZE);
    index->areas[AREA_UNITS] = generate_records(write_units, index, index->first_type_unit, INDEX_UNIT_SIZE);
    index->areas[AREA_TYPE_UNITS] =
        generate_records(write_type_units, index, type_count, INDEX_TYPE_UNIT_SIZE);
    index->areas[AREA_RANGES] = plan_ranges(index, object_count);
    index->areas[AREA_SLOTS] = names.slots;
    index->areas[AREA_LISTS] = names.lists;
    index->areas[AREA_TEXTS] = names.texts;
    return join_areas(index->areas, AREA_COUNT);
}

static void append_index(struct index *index, struct layout *layout)
{
    size_t object_count = layout->program->objects.count;
    /* gdb trusts an index, and would never find what an incomplete one leaves out. */
    for (size_t rank = 0; rank < object_count; rank++) {
        if (index->contents.objects[rank].is_damaged)
            return;
    }
    number_units(index, object_count, false);
    index->first_type_unit = index->units.count;
    number_units(index, object_count, true);
    if (index->units.count == 0 || warn_of_scattered_types(index))
        return;
    const struct generator *generator =
        index->units.count <= 1 << INDEX_UNIT_BITS ? plan_areas(index, object_count) : NULL;
    if (generator && generated_size(generator) <= UINT32_MAX)
        append_output(layout, ".gdb_index", SHT_PROGBITS, INDEX_WORD_SIZE)->generator = generator;
    else
        report_warning(
            "--gdb-index: the format holds at most 16777216 units and 4 GiB; the output gets none");
}

bool plan_gdb_index(struct layout *layout, const struct compaction *compaction, bool is_for_updates)
{
    if (!wants_gdb_index(layout->program->options))
        return true;
    struct index *index = NEW(struct index);
    index->layout = layout;
    index->contents.compaction = compaction;
    gather_index(&index->contents, layout, is_for_updates);
    append_index(index, layout);
    return !index->contents.borrows_from_other_objects;
}
