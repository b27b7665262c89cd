/* The entries come in the order of their objects, and have to be grouped by name without losing that order.
 * Threads do that in two steps, without locks. First, the objects are cut into batches and the rows into
 * parts. Each batch counts its entries for each part, which tells it where to put them:
 *
 *                 part 0  part 1
 *     batch 0       3       1         part 0 has places 0-2 for batch 0, and 3-4 for batch 1
 *     batch 1       2       4         part 1 has place 5 for batch 0, and 6-9 for batch 1
 *
 * Then each part, which is small enough for the cache, is grouped by row as it is written. */
#include "debug/names/entry_pool.h"

#include "base/scheduler.h"
#include "debug/dwarf/constants.h"

enum {
    MAX_BATCHES = 256,
    TAG_COUNT = UINT16_MAX + 1,
    DIE_OFFSET_SIZE = 4,
};

struct dealt_entry {
    uint32_t die;
    uint32_t compile_unit;
    uint32_t type_unit;
    uint16_t tag;
    uint16_t row : 14; /* Within its part. */
    uint16_t class : 2;
};
_Static_assert(RECORDS_PER_PART <= 1 << 14, "a part's rows fit their field");

struct pool_maker {
    const struct name_rows *rows;
    size_t object_count;
    size_t batch_count;
    size_t part_count;
    bool big_endian;
    unsigned compile_unit_size;
    unsigned type_unit_size;
    unsigned code_size;
    /* By class and tag. At first, any value but zero says that the abbreviation is needed. */
    atomic_uint (*codes)[TAG_COUNT];
    uint64_t *places;       /* By batch and part. At first these are the counts. */
    uint64_t *first_places; /* By part, and then the total. */
    struct dealt_entry *dealt;
    uint64_t *row_offsets;
    uint64_t *part_offsets;
};

static const struct object_names *first_of_batch(const struct pool_maker *maker, size_t batch)
{
    return &maker->rows->objects[(uint64_t)batch * maker->object_count / maker->batch_count];
}

static void count_batch(void *context, size_t batch)
{
    const struct pool_maker *maker = context;
    uint64_t *counts = &maker->places[batch * maker->part_count];
    const struct object_names *end = first_of_batch(maker, batch + 1);
    for (const struct object_names *object = first_of_batch(maker, batch); object < end; object++) {
        for (const struct name_entry *entry = object->entries; entry < object->entries + object->entry_count;
             entry++) {
            counts[row_of_entry(maker->rows, object, entry) / RECORDS_PER_PART]++;
            atomic_uint *code = &maker->codes[object->units.items[entry->unit].class][entry->tag];
            if (!atomic_load_explicit(code, memory_order_relaxed))
                atomic_store_explicit(code, 1, memory_order_relaxed);
        }
    }
}

static void turn_counts_into_places(const struct pool_maker *maker)
{
    uint64_t next = 0;
    for (size_t part = 0; part < maker->part_count; part++) {
        for (size_t batch = 0; batch < maker->batch_count; batch++) {
            uint64_t *place = &maker->places[batch * maker->part_count + part];
            uint64_t count = *place;
            *place = next;
            next += count;
        }
        maker->first_places[part + 1] = next;
    }
}

static void deal_batch(void *context, size_t batch)
{
    const struct pool_maker *maker = context;
    uint64_t *places = &maker->places[batch * maker->part_count];
    const struct object_names *end = first_of_batch(maker, batch + 1);
    for (const struct object_names *object = first_of_batch(maker, batch); object < end; object++) {
        for (const struct name_entry *entry = object->entries; entry < object->entries + object->entry_count;
             entry++) {
            uint32_t row = row_of_entry(maker->rows, object, entry);
            const struct listed_unit *unit = &object->units.items[entry->unit];
            const struct listed_unit *compile_unit =
                unit->class == FOREIGN_TYPE_UNIT ? &object->units.items[unit->skeleton] : unit;
            maker->dealt[places[row / RECORDS_PER_PART]++] = (struct dealt_entry){
                entry->die, compile_unit->number,   unit->number,
                entry->tag, row % RECORDS_PER_PART, unit->class,
            };
        }
    }
}

/* An entry for a foreign type unit also names a compilation unit, whose .dwo file holds it. */
static unsigned compile_unit_size(const struct pool_maker *maker, enum unit_class class)
{
    return class == LOCAL_TYPE_UNIT ? 0 : maker->compile_unit_size;
}

static unsigned type_unit_size(const struct pool_maker *maker, enum unit_class class)
{
    return class == COMPILE_UNIT ? 0 : maker->type_unit_size;
}

static unsigned entry_size(const struct pool_maker *maker, enum unit_class class)
{
    return maker->code_size + compile_unit_size(maker, class) + type_unit_size(maker, class)
           + DIE_OFFSET_SIZE;
}

static void measure_part(void *context, size_t part)
{
    const struct pool_maker *maker = context;
    uint64_t *offsets = &maker->row_offsets[part * RECORDS_PER_PART];
    for (uint64_t i = maker->first_places[part]; i < maker->first_places[part + 1]; i++)
        offsets[maker->dealt[i].row] += entry_size(maker, maker->dealt[i].class);
    uint64_t next = 0;
    FOR_EACH_RECORD(row, part, maker->rows->count) {
        uint64_t size = maker->row_offsets[row] + 1; /* A zero ends the row's entries. */
        maker->row_offsets[row] = next;
        next += size;
    }
    maker->part_offsets[part + 1] = next;
}

static unsigned leb128_size(uint32_t value)
{
    return divide_rounding_up(log2_ceiling((uint64_t)(value | 1) + 1), 7);
}

/* `size` may be more than the value needs. */
static uint8_t *put_leb128(uint8_t *to, unsigned size, uint32_t value)
{
    for (; size; value >>= 7)
        *to++ = (value & 0x7f) | (--size ? 0x80 : 0);
    return to;
}

static uint8_t *put_field(const struct pool_maker *maker, uint8_t *to, unsigned size, uint32_t value)
{
    if (size)
        store(to, size, maker->big_endian, value);
    return to + size;
}

static void write_entries(const void *context, size_t part, uint8_t *to)
{
    const struct pool_maker *maker = context;
    uint8_t *next_of_row[RECORDS_PER_PART] = { 0 };
    FOR_EACH_RECORD(row, part, maker->rows->count)
        next_of_row[row % RECORDS_PER_PART] = to + maker->row_offsets[row];
    for (uint64_t i = maker->first_places[part]; i < maker->first_places[part + 1]; i++) {
        const struct dealt_entry *entry = &maker->dealt[i];
        uint32_t code = atomic_load_explicit(&maker->codes[entry->class][entry->tag], memory_order_relaxed);
        uint8_t *next = put_leb128(next_of_row[entry->row], maker->code_size, code);
        next = put_field(maker, next, compile_unit_size(maker, entry->class), entry->compile_unit);
        next = put_field(maker, next, type_unit_size(maker, entry->class), entry->type_unit);
        next_of_row[entry->row] = put_field(maker, next, DIE_OFFSET_SIZE, entry->die);
    }
}

static void append_number(char_vector *table, uint32_t value)
{
    unsigned size = leb128_size(value);
    put_leb128((uint8_t *)EXTEND(table, size), size, value);
}

static void append_unit_attribute(char_vector *table, enum dwarf_index_attribute attribute, unsigned size)
{
    if (size) {
        append_number(table, attribute);
        append_number(table, size == 1 ? DW_FORM_data1 : size == 2 ? DW_FORM_data2 : DW_FORM_data4);
    }
}

static void write_abbreviations(const void *context, size_t part, uint8_t *to)
{
    const char_vector *table = context;
    (void)part;
    memcpy(to, table->items, table->count);
}

static const struct generator *plan_abbreviations(struct pool_maker *maker)
{
    char_vector *table = NEW(char_vector);
    uint32_t code = 0;
    for (enum unit_class class = 0; class < UNIT_CLASS_COUNT; class ++) {
        for (uint32_t tag = 0; tag < TAG_COUNT; tag++) {
            if (!maker->codes[class][tag])
                continue;
            maker->codes[class][tag] = ++code;
            append_number(table, code);
            append_number(table, tag);
            append_unit_attribute(table, DW_IDX_compile_unit, compile_unit_size(maker, class));
            append_unit_attribute(table, DW_IDX_type_unit, type_unit_size(maker, class));
            append_number(table, DW_IDX_die_offset);
            append_number(table, DW_FORM_ref4);
            append_number(table, 0);
            append_number(table, 0);
        }
    }
    append_number(table, 0);
    /* Before version 15, gdb trusts any index, but needs qualified names and other things that only its own
     * have. It would miss most of C++, and even C's unions. A byte of padding here, which is harmless to
     * other readers, makes it set the index aside, as later versions do anyway. */
    append_number(table, 0);
    maker->code_size = leb128_size(code);
    return generate_whole(write_abbreviations, table, table->count);
}

static unsigned size_for_numbers_below(uint64_t count)
{
    return count <= UINT8_MAX ? 1 : count <= UINT16_MAX ? 2 : 4;
}

struct entry_pool plan_entry_pool(const struct layout *layout, const struct name_rows *rows,
                                  const uint32_t *unit_counts)
{
    struct pool_maker *maker = NEW(struct pool_maker);
    maker->rows = rows;
    maker->object_count = layout->program->objects.count;
    maker->batch_count = MIN(maker->object_count, MAX_BATCHES);
    maker->part_count = divide_rounding_up(rows->count, RECORDS_PER_PART);
    maker->big_endian = layout->program->target->format->big_endian;
    maker->compile_unit_size = size_for_numbers_below(unit_counts[COMPILE_UNIT]);
    maker->type_unit_size =
        size_for_numbers_below((uint64_t)unit_counts[LOCAL_TYPE_UNIT] + unit_counts[FOREIGN_TYPE_UNIT]);
    maker->codes = allocate_array(UNIT_CLASS_COUNT, sizeof *maker->codes);
    maker->places = NEW_ARRAY(uint64_t, maker->batch_count * maker->part_count);
    maker->first_places = NEW_ARRAY(uint64_t, maker->part_count + 1);
    parallel_for(maker->batch_count, count_batch, maker);
    turn_counts_into_places(maker);
    const struct generator *abbreviations = plan_abbreviations(maker);

    maker->dealt = NEW_ARRAY(struct dealt_entry, maker->first_places[maker->part_count]);
    parallel_for(maker->batch_count, deal_batch, maker);
    maker->row_offsets = NEW_ARRAY(uint64_t, rows->count);
    maker->part_offsets = NEW_ARRAY(uint64_t, maker->part_count + 1);
    parallel_for(maker->part_count, measure_part, maker);
    for (size_t part = 0; part < maker->part_count; part++)
        maker->part_offsets[part + 1] += maker->part_offsets[part];
    return (struct entry_pool){ abbreviations,
                                generate_parts(write_entries, maker, maker->part_count, maker->part_offsets),
                                maker->row_offsets };
}
