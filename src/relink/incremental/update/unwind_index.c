#include "relink/incremental/update/unwind_index.h"

#include "relink/incremental/update/ranges.h"

/* An entry is two distances from the start of the section. */
enum index_field {
    FIELD_OF_FUNCTION = 0,
    FIELD_OF_RECORD = 4,
};

struct old_index {
    const struct elf_format *format;
    uint64_t address;
    const uint8_t *entries;
    size_t count;
};

static struct old_index find_old_index(const struct round *round)
{
    const struct elf_section *table = old_table(round, SYNTHETIC_EH_FRAME_HDR);
    return (struct old_index){ round->link.program.target->format, table->address,
                               round->update->old.bytes + table->offset + INDEX_HEADER_SIZE,
                               (table->size - MIN(table->size, INDEX_HEADER_SIZE)) / INDEX_ENTRY_SIZE };
}

static inline uint64_t address_in(const struct old_index *index, size_t entry, enum index_field field)
{
    uint64_t distance = read_number(index->format, index->entries + entry * INDEX_ENTRY_SIZE + field, 4);
    return (index->address + sign_extend(distance, 32)) & address_mask(index->format);
}

void inherit_unwind_index(struct round *round)
{
    struct unwind *unwind = &round->link.unwind;
    if (old_table(round, SYNTHETIC_PLT_FRAMES)->size)
        unwind->first_section = synthetic_id(SYNTHETIC_PLT_FRAMES);
    unwind->inherited_start = old_table(round, SYNTHETIC_PLT_FRAMES)->address;
    struct ranges renewed =
        find_renewed_ranges(round, round->update->state.root.synthetic_places[SYNTHETIC_PLT_FRAMES].output);
    const struct old_index index = find_old_index(round);
    for (size_t i = 0; i < index.count; i++) {
        if (is_in_ranges(&renewed, address_in(&index, i, FIELD_OF_RECORD)))
            PUSH(&round->dropped_index_entries, i);
    }
    unwind->inherited_count = index.count - round->dropped_index_entries.count;
}

struct splicer {
    struct round *round;
    struct old_index old;
    uint64_t offset; /* In the file, of the new table's first entry. */
    size_t from;     /* The next entry of the old table, and of the new. */
    size_t to;
    size_t next_dropped;
};

static void put_entries(struct splicer *splicer, const uint8_t *entries, size_t count)
{
    patch_bytes(&splicer->round->update->output, splicer->offset + splicer->to * INDEX_ENTRY_SIZE, entries,
                count * INDEX_ENTRY_SIZE);
}

/* Copies the old entries before `end` that stay. */
static void keep_entries(struct splicer *splicer, size_t end)
{
    const id_vector *dropped = &splicer->round->dropped_index_entries;
    while (splicer->from < end) {
        size_t stop =
            splicer->next_dropped < dropped->count ? MIN(dropped->items[splicer->next_dropped], end) : end;
        if (splicer->from != splicer->to)
            put_entries(splicer, splicer->old.entries + splicer->from * INDEX_ENTRY_SIZE,
                        stop - splicer->from);
        splicer->to += stop - splicer->from;
        splicer->from = stop + (stop < end);
        splicer->next_dropped += stop < end;
    }
}

void patch_unwind_index(struct round *round, uint64_t offset)
{
    struct splicer splicer = { .round = round,
                               .old = find_old_index(round),
                               .offset = offset + INDEX_HEADER_SIZE };
    uint64_t size;
    const uint8_t *made = generate_new_entries(round, SYNTHETIC_EH_FRAME_HDR, &size);
    patch_bytes(&round->update->output, offset, made, INDEX_HEADER_SIZE);
    for (size_t i = 0; i < (size - INDEX_HEADER_SIZE) / INDEX_ENTRY_SIZE; i++) {
        uint64_t function = round->link.unwind.index[i].key;
        keep_entries(&splicer,
                     FIRST_NOT_BEFORE(entry, splicer.from, splicer.old.count,
                                      address_in(&splicer.old, entry, FIELD_OF_FUNCTION) <= function));
        put_entries(&splicer, made + INDEX_HEADER_SIZE + i * INDEX_ENTRY_SIZE, 1);
        splicer.to++;
    }
    keep_entries(&splicer, splicer.old.count);
}
