/* gdb's format fixes the table's shape. Its size is a power of two, and each slot holds two offsets into the
 * pool: of a name's text, and of its CU vector. A name goes into slot `hash & mask`, and while that is taken
 * it moves on by `(hash * 17) | 1`. The step is odd, so it reaches every slot. With 8 slots:
 *
 *     f   hash 3    slot 3
 *     g   hash 11   slot 3 is taken, and the step is 187, so it gets slot (3 + 187) & 7 = 6
 *
 * Where a name lands thus depends on the names before it. So that the output never varies, one thread inserts
 * them in order of first mention.
 *
 * Here a "row" is a distinct name, a "list" is its CU vector, and a "word" is one entry of that vector: a
 * unit's number, with flags that say what kind of thing the name is. */
#include "debug/index/name_table.h"

enum {
    PREFETCH_DISTANCE = 8
};

struct row {
    const struct index_text *text;
    uint32_t hash;
    uint32_t length;
    uint32_t list_offset; /* In the pool. */
    uint32_t text_offset;
    uint32_t word_count;
    uint32_t last_word;
    /* A bit for each value of the flags for which one unit is listed and is enough. */
    uint16_t settled_flags;
    uint16_t listed_flags; /* The same for those with one unit so far, if it takes two. */
};

struct word {
    uint32_t row;
    uint32_t value;
};

struct table_builder {
    VECTOR(struct row) rows; /* In order of first mention. */
    VECTOR(struct word) words;
    bool lists_two_units;
    size_t unit_count;
    uint64_t lists_size;
    uint8_t *slots;
    size_t slot_count;
};

static void add_word(struct table_builder *builder, uint32_t place, const struct indexed_name *name,
                     uint32_t unit)
{
    struct row *row = &builder->rows.items[place];
    uint32_t value = (uint32_t)name->flags << INDEX_UNIT_BITS | unit;
    unsigned flags_bit = name->needs_one_unit ? 1U << name->flags / NAMES_TYPE : 0;
    bool counts_repeats = builder->lists_two_units && name->needs_one_unit;
    if ((row->settled_flags & flags_bit) || (row->word_count && row->last_word == value && !counts_repeats))
        return;
    row->settled_flags |= builder->lists_two_units ? row->listed_flags & flags_bit : flags_bit;
    row->listed_flags |= flags_bit;
    row->last_word = value;
    row->word_count++;
    PUSH(&builder->words, (struct word){ place, value });
}

static void list_rows(struct table_builder *builder, const struct index_contents *contents,
                      size_t object_count)
{
    uint32_t *rows_by_id = NEW_ARRAY(uint32_t, contents->texts.id_limit);
    RESERVE(&builder->rows, contents->texts.id_limit / 2);
    RESERVE(&builder->words, contents->texts.id_limit / 2);
    for (size_t rank = 0; rank < object_count; rank++) {
        const struct object_index *object = &contents->objects[rank];
        builder->unit_count += object->units.count;
        for (size_t i = 0; i < object->name_count; i++) {
            const struct indexed_name *name = &object->names[i];
            if (i + 2 * PREFETCH_DISTANCE < object->name_count) {
                __builtin_prefetch(&rows_by_id[name[2 * PREFETCH_DISTANCE].id]);
                __builtin_prefetch(&name[2 * PREFETCH_DISTANCE].text->hash);
            }
            if (!rows_by_id[name->id]) {
                PUSH(&builder->rows, (struct row){ .text = name->text,
                                                   .hash = name->text->hash,
                                                   .length = name->text->length });
                rows_by_id[name->id] = builder->rows.count;
            }
            add_word(builder, rows_by_id[name->id] - 1, name, object->units.items[name->unit].number);
        }
    }
}

/* Most names have a list of only one word. Equal lists of that kind are stored once. */
static void place_lists(struct table_builder *builder)
{
    const size_t flag_values = 256 / NAMES_TYPE;
    uint32_t *shared_ends = NEW_ARRAY(uint32_t, builder->unit_count * flag_values);
    FOR_EACH(row, &builder->rows) {
        uint32_t own_end = 0;
        size_t key = row->last_word % (1 << INDEX_UNIT_BITS) * flag_values
                     + (row->last_word >> INDEX_UNIT_BITS) / NAMES_TYPE;
        uint32_t *end = row->word_count == 1 ? &shared_ends[key] : &own_end;
        uint32_t size = (1 + row->word_count) * INDEX_WORD_SIZE;
        if (!*end)
            *end = builder->lists_size += size;
        row->list_offset = *end - size;
    }
}

static void write_lists(const void *context, size_t part, uint8_t *to)
{
    const struct table_builder *builder = context;
    (void)part;
    uint32_t *counts = NEW_ARRAY(uint32_t, builder->rows.count);
    FOR_EACH(word, &builder->words) {
        uint8_t *list = to + builder->rows.items[word->row].list_offset;
        uint32_t count = ++counts[word->row];
        put_index_number(list, INDEX_WORD_SIZE, count);
        put_index_number(list + count * INDEX_WORD_SIZE, INDEX_WORD_SIZE, word->value);
    }
}

static void write_texts(const void *context, size_t part, uint8_t *to)
{
    const struct table_builder *builder = context;
    const struct row *rows = builder->rows.items;
    FOR_EACH_RECORD(i, part, builder->rows.count) {
        if (i + 2 * PREFETCH_DISTANCE < builder->rows.count) {
            __builtin_prefetch(rows[i + 2 * PREFETCH_DISTANCE].text);
            struct intern_key tail = rows[i + PREFETCH_DISTANCE].text->tail;
            prefetch_range(tail.text, tail.length);
        }
        write_index_text(rows[i].text, to);
        to += rows[i].length + 1;
    }
}

static const struct generator *place_texts(struct table_builder *builder)
{
    size_t part_count = divide_rounding_up(builder->rows.count, RECORDS_PER_PART);
    uint64_t *offsets = NEW_ARRAY(uint64_t, part_count + 1);
    uint64_t size = 0;
    for (size_t i = 0; i < builder->rows.count; i++) {
        builder->rows.items[i].text_offset = builder->lists_size + size;
        size += builder->rows.items[i].length + 1;
        offsets[i / RECORDS_PER_PART + 1] = size;
    }
    return generate_parts(write_texts, builder, part_count, offsets);
}

/* A bit set tells which slots are taken, so that no step has to wait for the table itself. */
static void fill_slots(struct table_builder *builder)
{
    size_t slot_count = builder->slot_count = (size_t)1 << log2_ceiling(builder->rows.count * 5 / 4 + 1);
    uint8_t *slots = builder->slots = allocate_table(slot_count, INDEX_SLOT_SIZE);
    uint64_t *taken = NEW_ARRAY(uint64_t, slot_count / 64 + 1);
    FOR_EACH(row, &builder->rows) {
        size_t slot = row->hash & (slot_count - 1);
        while (taken[slot / 64] >> slot % 64 & 1)
            slot = next_index_slot(slot, row->hash, slot_count);
        taken[slot / 64] |= 1ULL << slot % 64;
        uint8_t *to = put_index_number(slots + slot * INDEX_SLOT_SIZE, INDEX_WORD_SIZE, row->text_offset);
        put_index_number(to, INDEX_WORD_SIZE, row->list_offset);
    }
}

static void write_slots(const void *context, size_t part, uint8_t *to)
{
    const struct table_builder *builder = context;
    size_t first = part * RECORDS_PER_PART;
    memcpy(to, builder->slots + first * INDEX_SLOT_SIZE,
           MIN(builder->slot_count - first, RECORDS_PER_PART) * INDEX_SLOT_SIZE);
}

struct name_table plan_name_table(const struct index_contents *contents, size_t object_count)
{
    struct table_builder *builder = NEW(struct table_builder);
    builder->lists_two_units = contents->lists_two_units;
    list_rows(builder, contents, object_count);
    place_lists(builder);
    const struct generator *texts = place_texts(builder);
    fill_slots(builder);
    return (struct name_table){
        .slots = generate_records(write_slots, builder, builder->slot_count, INDEX_SLOT_SIZE),
        .lists = generate_whole(write_lists, builder, builder->lists_size),
        .texts = texts,
    };
}
