#include "debug/compact/writer.h"

#include "base/hash.h"
#include "debug/compact/lists.h"
#include "debug/compact/placement.h"

enum {
    FIRST_ABBREVIATION_CAPACITY = 1024
};

struct entry_copy find_copy(const struct unit_writer *writer, const struct source_unit *from, uint32_t target)
{
    const struct compaction *compaction = writer->compaction;
    const struct node *node = node_around(from->object, target);
    const struct inner_entry *inner = node->offset == target ? NULL : inner_entry_at(from->object, target);
    if (!writer->is_shared && node->placement == PLACED_WHOLE)
        return (struct entry_copy){ .unit = &compaction->units.items[node->unit]->written,
                                    .offset = inner ? &inner->local_offset : &node->local_offset };
    if (inner && !inner->ordinal)
        return (struct entry_copy){ .unit = writer->written, .offset = &inner->shared_offset };
    uint32_t ordinal = inner ? inner->ordinal : 0;
    if (writer->is_shared && host_of(compaction, node->owner) == writer->written)
        return (struct entry_copy){ .unit = writer->written,
                                    .offset = shared_offset_of(compaction, node->owner, ordinal) };
    return (struct entry_copy){ .node = node->owner, .ordinal = ordinal };
}

void put_unit_reference(struct unit_writer *writer, enum part part, struct entry_copy copy, unsigned size,
                        bool is_leb128)
{
    byte_vector *bytes = &writer->parts[part].bytes;
    uint8_t *to = EXTEND(bytes, size);
    if (!*copy.offset)
        PUSH(&writer->open_references,
             (struct open_reference){ &writer->written->parts[part], to - bytes->items, size, is_leb128,
                                      copy.offset });
    else if (is_leb128)
        store_unsigned(to, size, *copy.offset);
    else
        store(to, size, writer->big_endian, *copy.offset);
}

void put_section_reference(struct unit_writer *writer, enum part part, struct entry_copy copy)
{
    struct fragment *to = &writer->parts[part];
    if (copy.node) {
        PUSH(&to->fixups, (struct fixup_record){ to->bytes.count, FIX_SHARED, .node = copy.node });
        put_number(&to->bytes, OFFSET_SIZE, writer->big_endian, copy.ordinal);
    } else {
        PUSH(&to->fixups, (struct fixup_record){ to->bytes.count, FIX_FRAGMENT,
                                                 .fragment = &copy.unit->parts[PART_INFO] });
        put_unit_reference(writer, part, copy, OFFSET_SIZE, false);
    }
}

void close_references(struct unit_writer *writer)
{
    FOR_EACH(reference, &writer->open_references) {
        uint8_t *to = reference->fragment->bytes.items + reference->position;
        if (reference->is_leb128)
            store_unsigned(to, reference->size, *reference->target);
        else
            store(to, reference->size, writer->big_endian, *reference->target);
    }
    writer->open_references.count = 0;
}

static struct abbreviation_slot *find_abbreviation(const struct unit_writer *writer, uint64_t hash,
                                                   const uint8_t *bytes, size_t size)
{
    const uint8_t *table = writer->parts[PART_ABBREVIATIONS].bytes.items;
    for (size_t i = hash;; i++) {
        struct abbreviation_slot *slot = &writer->abbreviations[i & (writer->abbreviation_capacity - 1)];
        if (!slot->code
            || (slot->hash == hash && slot->size == size && memcmp(table + slot->start, bytes, size) == 0))
            return slot;
    }
}

static void grow_abbreviations(struct unit_writer *writer)
{
    const struct abbreviation_slot *old = writer->abbreviations;
    size_t old_capacity = writer->abbreviation_capacity;
    writer->abbreviation_capacity = MAX(2 * old_capacity, FIRST_ABBREVIATION_CAPACITY);
    writer->abbreviations = allocate_array(writer->abbreviation_capacity, sizeof *old);
    const uint8_t *table = writer->parts[PART_ABBREVIATIONS].bytes.items;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].code)
            *find_abbreviation(writer, old[i].hash, table + old[i].start, old[i].size) = old[i];
    }
}

uint32_t abbreviation_code(struct unit_writer *writer)
{
    if (2 * (size_t)writer->abbreviation_count >= writer->abbreviation_capacity)
        grow_abbreviations(writer);
    const byte_vector *description = &writer->description;
    uint64_t hash = hash_bytes(description->items, description->count);
    struct abbreviation_slot *slot = find_abbreviation(writer, hash, description->items, description->count);
    if (!slot->code) {
        byte_vector *table = &writer->parts[PART_ABBREVIATIONS].bytes;
        put_unsigned(table, ++writer->abbreviation_count);
        *slot =
            (struct abbreviation_slot){ hash, table->count, description->count, writer->abbreviation_count };
        put_bytes(table, description->items, description->count);
        put_number(table, 2, false, 0);
    }
    return slot->code;
}

void start_written_unit(struct unit_writer *writer, const struct source_unit *unit,
                        struct written_unit *written)
{
    writer->unit = unit;
    writer->written = written;
    writer->is_shared = written != &unit->written;
    for (struct fragment *part = writer->parts; part < writer->parts + PART_COUNT; part++)
        part->bytes.count = part->fixups.count = part->strings.count = 0;
    if (writer->abbreviation_count)
        memset(writer->abbreviations, 0, writer->abbreviation_capacity * sizeof *writer->abbreviations);
    writer->abbreviation_count = 0;
    writer->files.count = 0;
    writer->file_numbers = (struct string_map){ 0 };
    writer->last_lists[0].key = writer->last_lists[1].key = UINT64_MAX;
}

#define COPY_VECTOR(to, from) \
    ((to)->capacity = (to)->count = (from)->count, \
     (to)->items = copy_of((from)->items, (from)->count * sizeof *(from)->items))

void finish_written_unit(struct unit_writer *writer)
{
    const enum dwarf_kind kinds[PART_COUNT] = {
        [PART_INFO] = DWARF_INFO,
        [PART_ABBREVIATIONS] = DWARF_ABBREV,
        [PART_LINES] = DWARF_LINE,
        [PART_ADDRESS_RANGES] = DWARF_ARANGES,
        [PART_RANGES] = list_kind(writer->unit, ROLE_RANGE_LIST),
        [PART_LOCATIONS] = list_kind(writer->unit, ROLE_LOCATION_LIST),
    };
    PUSH(&writer->parts[PART_ABBREVIATIONS].bytes, 0);
    for (enum part part = 0; part < PART_COUNT; part++) {
        const struct fragment *from = &writer->parts[part];
        struct fragment *to = &writer->written->parts[part];
        if (!from->bytes.count)
            continue;
        to->kind = kinds[part];
        COPY_VECTOR(&to->bytes, &from->bytes);
        COPY_VECTOR(&to->fixups, &from->fixups);
        COPY_VECTOR(&to->strings, &from->strings);
        PUSH(&writer->unit->object->fragments, to);
    }
}
