/* One occurrence of each text stands for its row: the first that is in some .debug_str, or else the first of
 * all. That choice does not depend on timing, and it orders the rows whose hashes are equal. */
#include "debug/names/rows.h"

#include "base/diagnostics.h"
#include "debug/names/name_hash.h"
#include "sections/pieces.h"

enum {
    NAMES_PER_BUCKET = 2,
    MAX_OCCURRENCES = INT32_MAX,
};

/* Each table of starts has an item for each object, and then the total. */
struct row_maker {
    struct object_names *objects;
    struct intern_table *texts;
    uint32_t bucket_count;
    uint64_t *first_occurrences;
    uint64_t *first_rows;
    uint64_t *first_added_bytes;
    struct keyed *rows;
    uint32_t *rows_by_id;
    atomic_uint *ids_by_piece;
    uint64_t *added_offsets;
};

static uint32_t claim_of(const struct row_maker *maker, size_t rank, size_t index)
{
    uint32_t penalty = maker->objects[rank].strings[index].section ? 0 : MAX_OCCURRENCES;
    return maker->first_occurrences[rank] + index + penalty;
}

static bool stands_for_row(const struct row_maker *maker, size_t rank, size_t index)
{
    return lowest_owner(interned_at(maker->texts, maker->objects[rank].strings[index].id))
           == claim_of(maker, rank, index);
}

static void intern_strings(void *context, size_t rank)
{
    const struct row_maker *maker = context;
    const struct object_names *object = &maker->objects[rank];
    struct name_batch batch = { .table = maker->texts };
    for (size_t i = 0; i < object->string_count; i++)
        name_batch_add(&batch, object->strings[i].text, &object->strings[i].id);
    name_batch_flush(&batch);
    for (size_t i = 0; i < object->string_count; i++) {
        const struct name_string *string = &object->strings[i];
        offer_owner(interned_at(maker->texts, string->id), claim_of(maker, rank, i));
        if (string->piece)
            atomic_store_explicit(&maker->ids_by_piece[string->piece], string->id, memory_order_relaxed);
    }
}

static void count_rows(void *context, size_t rank)
{
    const struct row_maker *maker = context;
    const struct object_names *object = &maker->objects[rank];
    uint64_t row_count = 0;
    uint64_t added_bytes = 0;
    for (size_t i = 0; i < object->string_count; i++) {
        if (stands_for_row(maker, rank, i)) {
            row_count++;
            added_bytes += object->strings[i].section ? 0 : object->strings[i].text.length + 1;
        }
    }
    maker->first_rows[rank + 1] = row_count;
    maker->first_added_bytes[rank + 1] = added_bytes;
}

static void hash_rows(void *context, size_t rank)
{
    const struct row_maker *maker = context;
    const struct object_names *object = &maker->objects[rank];
    struct keyed *row = &maker->rows[maker->first_rows[rank]];
    uint64_t added_offset = maker->first_added_bytes[rank];
    for (size_t i = 0; i < object->string_count; i++) {
        const struct name_string *string = &object->strings[i];
        if (!stands_for_row(maker, rank, i))
            continue;
        uint64_t hash = hash_debug_name(string->text.text);
        *row++ = (struct keyed){ hash % maker->bucket_count << 32 | hash, (uint64_t)rank << 32 | i };
        if (!string->section) {
            maker->added_offsets[string->id] = added_offset;
            added_offset += string->text.length + 1;
        }
    }
}

static void number_rows(void *context, size_t begin, size_t end)
{
    const struct row_maker *maker = context;
    const struct name_rows rows = { .sorted = maker->rows, .objects = maker->objects };
    for (size_t row = begin; row < end; row++)
        maker->rows_by_id[string_of_row(&rows, row)->id] = row;
}

static void write_added_strings(const void *context, size_t rank, uint8_t *to)
{
    const struct row_maker *maker = context;
    const struct object_names *object = &maker->objects[rank];
    for (size_t i = 0; i < object->string_count; i++) {
        const struct name_string *string = &object->strings[i];
        if (!string->section && stands_for_row(maker, rank, i))
            to = mempcpy(to, string->text.text, string->text.length + 1);
    }
}

struct name_rows make_name_rows(const struct layout *layout, struct object_names *objects)
{
    size_t object_count = layout->program->objects.count;
    struct row_maker *maker = NEW(struct row_maker);
    maker->objects = objects;
    maker->first_occurrences = NEW_ARRAY(uint64_t, object_count + 1);
    maker->first_rows = NEW_ARRAY(uint64_t, object_count + 1);
    maker->first_added_bytes = NEW_ARRAY(uint64_t, object_count + 1);
    for (size_t rank = 0; rank < object_count; rank++)
        maker->first_occurrences[rank + 1] = maker->first_occurrences[rank] + objects[rank].string_count;
    uint64_t occurrences = maker->first_occurrences[object_count];
    if (occurrences > MAX_OCCURRENCES)
        fatal("--debug-names: the objects have more than %d names", MAX_OCCURRENCES);

    maker->texts = intern_table_create(occurrences / 2, occurrences);
    maker->ids_by_piece = NEW_ARRAY(atomic_uint, pool_id_limit(layout->strings));
    parallel_for(object_count, intern_strings, maker);
    parallel_for(object_count, count_rows, maker);
    for (size_t rank = 0; rank < object_count; rank++) {
        maker->first_rows[rank + 1] += maker->first_rows[rank];
        maker->first_added_bytes[rank + 1] += maker->first_added_bytes[rank];
    }

    size_t count = maker->first_rows[object_count];
    maker->bucket_count = count / NAMES_PER_BUCKET + 1;
    maker->rows = NEW_ARRAY(struct keyed, count);
    maker->added_offsets = NEW_ARRAY(uint64_t, intern_id_limit(maker->texts));
    maker->rows_by_id = NEW_ARRAY(uint32_t, intern_id_limit(maker->texts));
    parallel_for(object_count, hash_rows, maker);
    maker->rows = sort_by_key(maker->rows, count);
    parallel_for_ranges(count, RECORDS_PER_PART, number_rows, maker);
    return (struct name_rows){
        .count = count,
        .bucket_count = maker->bucket_count,
        .sorted = maker->rows,
        .objects = objects,
        .rows_by_id = maker->rows_by_id,
        .ids_by_piece = maker->ids_by_piece,
        .added_strings = generate_parts(write_added_strings, maker, object_count, maker->first_added_bytes),
        .added_offsets = maker->added_offsets,
    };
}
