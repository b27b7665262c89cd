/* The lists of units and of address ranges are made anew. The table of names and its pool are far larger, and
 * come after them. So that those can stay where they are, more ranges fill the room before them. Newer
 * versions of gdb ignore an index with a range that is empty, overlaps another or lies outside the program,
 * so we get them by cutting single bytes off real ones: [10, 20) becomes [10, 11), [11, 12) and [12, 20). */
#include "relink/incremental/update/gdb_index.h"

#include "debug/index/index.h"
#include "layout/outputs.h"
#include "relink/incremental/update/gdb_names.h"
#include "relink/incremental/update/ranges.h"
#include "relink/incremental/update/room.h"

enum {
    LEAST_SPARE_RANGES = 32,
};

struct unit_entry {
    uint8_t bytes[INDEX_TYPE_UNIT_SIZE]; /* Each kind of entry starts with the unit's offset. */
    uint32_t *number;                    /* Where its new number is wanted. */
};

struct indexer {
    struct round *round;
    uint32_t output;
    const uint8_t *old;
    uint64_t old_starts[AREA_TEXTS]; /* Of the areas. */
    uint64_t starts[AREA_TEXTS];
    struct index_contents added;
    uint32_t *new_numbers; /* By old number; NONE for a unit that has gone. */
    uint32_t unit_count;
    byte_vector front; /* All that comes before the table of names. */
};

static uint32_t index_of(const struct round *round, const char *name)
{
    const struct output_section *output = find_output(&round->link.layout, name);
    return output && !output->omitted ? output->index : 0;
}

static size_t old_count(const struct indexer *indexer, enum area area, size_t entry_size)
{
    return (indexer->old_starts[area + 1] - indexer->old_starts[area]) / entry_size;
}

typedef VECTOR(struct unit_entry) unit_vector;

static void keep_units(const struct indexer *indexer, unit_vector *units, enum area area, uint32_t output)
{
    size_t entry_size = area == AREA_UNITS ? INDEX_UNIT_SIZE : INDEX_TYPE_UNIT_SIZE;
    uint32_t *numbers =
        indexer->new_numbers + (area == AREA_UNITS ? 0 : old_count(indexer, AREA_UNITS, INDEX_UNIT_SIZE));
    struct ranges relinked = find_old_places(indexer->round, output);
    for (size_t i = 0; i < old_count(indexer, area, entry_size); i++) {
        struct unit_entry unit = { .number = &numbers[i] };
        memcpy(unit.bytes, indexer->old + indexer->old_starts[area] + i * entry_size, entry_size);
        numbers[i] = NONE;
        if (!is_in_ranges(&relinked, get_index_number(unit.bytes, 8)))
            PUSH(units, unit);
    }
}

static void add_units(const struct indexer *indexer, unit_vector *units, enum area area, uint32_t output)
{
    const struct layout *layout = &indexer->round->link.layout;
    FOR_EACH_RELINKED(object, indexer->round) {
        FOR_EACH(unit, &indexer->added.objects[object->rank].units) {
            if (unit->is_type != (area == AREA_TYPE_UNITS))
                continue;
            if (output_of(layout, unit->section)->index != output)
                give_up("type units would lie in two sections");
            struct unit_entry entry = { .number = &unit->number };
            write_unit_entry(layout, unit, entry.bytes);
            PUSH(units, entry);
        }
    }
}

/* gdb finds the unit that holds an offset by binary search, so the units are numbered in order. */
static void list_units(struct indexer *indexer, enum area area, uint32_t output)
{
    size_t entry_size = area == AREA_UNITS ? INDEX_UNIT_SIZE : INDEX_TYPE_UNIT_SIZE;
    unit_vector units = { 0 };
    keep_units(indexer, &units, area, output);
    add_units(indexer, &units, area, output);
    struct keyed *order = NEW_ARRAY(struct keyed, units.count);
    for (size_t i = 0; i < units.count; i++)
        order[i] = (struct keyed){ get_index_number(units.items[i].bytes, 8), i };
    order = sort_by_key(order, units.count);
    indexer->starts[area] = indexer->front.count;
    for (size_t i = 0; i < units.count; i++) {
        const struct unit_entry *unit = &units.items[order[i].value];
        memcpy(EXTEND(&indexer->front, entry_size), unit->bytes, entry_size);
        *unit->number = indexer->unit_count++;
    }
}

struct range_entry {
    uint64_t start;
    uint64_t end;
    uint32_t unit;
};

static struct range_entry get_range(const uint8_t *ranges, size_t index)
{
    const uint8_t *range = ranges + index * INDEX_RANGE_SIZE;
    return (struct range_entry){ get_index_number(range, 8), get_index_number(range + 8, 8),
                                 get_index_number(range + 16, INDEX_WORD_SIZE) };
}

static void add_range(byte_vector *front, struct range_entry range)
{
    uint8_t *to = put_index_number(EXTEND(front, INDEX_RANGE_SIZE), 8, range.start);
    put_index_number(put_index_number(to, 8, range.end), INDEX_WORD_SIZE, range.unit);
}

/* Joins again what the last update cut. */
static void keep_ranges(struct indexer *indexer)
{
    const uint8_t *old = indexer->old + indexer->old_starts[AREA_RANGES];
    size_t count = old_count(indexer, AREA_RANGES, INDEX_RANGE_SIZE);
    for (size_t i = 0; i < count;) {
        struct range_entry range = get_range(old, i++);
        for (uint64_t last_start = range.start; i < count && last_start + 1 == range.end; i++) {
            struct range_entry next = get_range(old, i);
            if (next.start != range.end || next.unit != range.unit)
                break;
            last_start = next.start;
            range.end = next.end;
        }
        range.unit = indexer->new_numbers[range.unit];
        if (range.unit != NONE)
            add_range(&indexer->front, range);
    }
}

static void list_ranges(struct indexer *indexer)
{
    indexer->starts[AREA_RANGES] = indexer->front.count;
    keep_ranges(indexer);
    FOR_EACH_RELINKED(object, indexer->round) {
        const struct object_index *own = &indexer->added.objects[object->rank];
        if (own->ranges.count)
            write_range_entries(&indexer->round->link.layout, own,
                                EXTEND(&indexer->front, own->ranges.count * INDEX_RANGE_SIZE));
    }
}

static void add_spare_ranges(struct indexer *indexer)
{
    byte_vector *front = &indexer->front;
    size_t count = (front->count - indexer->starts[AREA_RANGES]) / INDEX_RANGE_SIZE;
    uint64_t old_end = indexer->old_starts[AREA_SLOTS];
    bool can_end_as_before = front->count <= old_end && (old_end - front->count) % INDEX_RANGE_SIZE == 0;
    size_t spares =
        can_end_as_before ? (old_end - front->count) / INDEX_RANGE_SIZE : count / 8 + LEAST_SPARE_RANGES;
    const uint8_t *whole = copy_of(front->items + indexer->starts[AREA_RANGES], count * INDEX_RANGE_SIZE);
    front->count = indexer->starts[AREA_RANGES];
    for (size_t i = 0; i < count; i++) {
        struct range_entry range = get_range(whole, i);
        for (; spares > 0 && range.end - range.start > 1; spares--, range.start++)
            add_range(front, (struct range_entry){ range.start, range.start + 1, range.unit });
        add_range(front, range);
    }
}

static void make_front(struct indexer *indexer)
{
    const struct round *round = indexer->round;
    size_t type_count = old_count(indexer, AREA_TYPE_UNITS, INDEX_TYPE_UNIT_SIZE);
    uint32_t info = index_of(round, ".debug_info");
    uint32_t types = index_of(round, ".debug_types");
    if (types && type_count && round->update->old.sections[types].size == 0)
        give_up("type units would lie in two sections");
    indexer->new_numbers = NEW_ARRAY(uint32_t, old_count(indexer, AREA_UNITS, INDEX_UNIT_SIZE) + type_count);
    EXTEND(&indexer->front, INDEX_HEADER_SIZE_IN_WORDS * INDEX_WORD_SIZE);
    list_units(indexer, AREA_UNITS, info);
    list_units(indexer, AREA_TYPE_UNITS, types ? types : info);
    list_ranges(indexer);
    add_spare_ranges(indexer);
    indexer->starts[AREA_SLOTS] = indexer->front.count;
}

static void write_index(struct indexer *indexer, const struct old_names *old, const struct new_names *names)
{
    struct round *round = indexer->round;
    struct patched_file *file = &round->update->output;
    uint64_t pool = indexer->starts[AREA_LISTS] = indexer->front.count + names->slot_count * INDEX_SLOT_SIZE;
    uint64_t size = pool + old->pool_size + names->appended.count;
    if (indexer->unit_count == 0 || indexer->unit_count > 1 << INDEX_UNIT_BITS || size > UINT32_MAX)
        give_up("the output may no longer have a gdb index");
    uint8_t *header = put_index_number(indexer->front.items, INDEX_WORD_SIZE, INDEX_VERSION);
    for (enum area area = AREA_UNITS; area <= AREA_LISTS; area++)
        header = put_index_number(header, INDEX_WORD_SIZE, indexer->starts[area]);
    resize_output(round, indexer->output, size);
    uint64_t start = round->headers[indexer->output].offset;
    patch_bytes(file, start, indexer->front.items, indexer->front.count);
    patch_bytes(file, start + indexer->front.count, names->slots, names->slot_count * INDEX_SLOT_SIZE);
    if (pool != indexer->old_starts[AREA_LISTS])
        patch_slack(file, start + pool, old->pool, old->pool_size);
    FOR_EACH(change, &names->changed_words) {
        uint8_t word[INDEX_WORD_SIZE];
        put_index_number(word, sizeof word, change->value);
        patch_bytes(file, start + pool + change->key, word, sizeof word);
    }
    patch_slack(file, start + pool + old->pool_size, names->appended.items, names->appended.count);
    round->update->state.root.vacant_size += names->appended.count;
}

void patch_gdb_index(struct round *round)
{
    const struct elf_file *old = &round->update->old;
    if (!wants_gdb_index(round->link.options) || !index_of(round, ".debug_info"))
        return;
    struct indexer indexer = { .round = round };
    for (uint32_t output = 1; output < old->section_count; output++)
        indexer.output = text_equals(output_name(round, output), ".gdb_index") ? output : indexer.output;
    if (!indexer.output)
        give_up("the output has no .gdb_index yet");
    indexer.old = elf_section_contents(old, indexer.output);
    for (enum area area = AREA_UNITS; area <= AREA_LISTS; area++)
        indexer.old_starts[area] =
            get_index_number(indexer.old + (size_t)area * INDEX_WORD_SIZE, INDEX_WORD_SIZE);
    gather_index(&indexer.added, &round->link.layout, true);
    FOR_EACH_RELINKED(object, round) {
        if (indexer.added.objects[object->rank].is_damaged || indexer.added.borrows_from_other_objects)
            give_up("%s cannot be indexed by itself", object_name(object->source));
    }
    make_front(&indexer);
    struct old_names names = { .slots = indexer.old + indexer.old_starts[AREA_SLOTS],
                               .slot_count = old_count(&indexer, AREA_SLOTS, INDEX_SLOT_SIZE),
                               .pool = indexer.old + indexer.old_starts[AREA_LISTS],
                               .pool_size =
                                   old->sections[indexer.output].size - indexer.old_starts[AREA_LISTS],
                               .new_numbers = indexer.new_numbers };
    write_index(&indexer, &names, revise_names(&names, &indexer.added, round->link.program.objects.count));
}
