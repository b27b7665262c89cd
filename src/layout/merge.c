#include "layout/merge.h"

#include "base/scheduler.h"

enum {
    /* A first guess, for the table's size. */
    BYTES_PER_DISTINCT_PIECE = 32,
    FIRST_WAVE_SIZE = 4 * MIB,
    WAVE_GROWTH = 3,
};

struct splitter {
    VECTOR(struct piece) pieces;
    id_vector candidates;
    char separation[CACHE_LINE];
};

struct merger {
    struct layout *layout;
    struct splitter *splitters; /* By thread. */
    size_t first_object;        /* Of the current wave. */
    const uint32_t *hosts;      /* NULL unless tails are merged. */
};

static uint32_t piece_size(const struct input_section *section, uint32_t start)
{
    const uint8_t *bytes = section->contents + start;
    uint32_t width = section->merged->entry_size;
    if (!(section->flags & SHF_STRINGS))
        return width;
    if (width == 1)
        return strlen((const char *)bytes) + 1;
    for (uint32_t size = width;; size += width) {
        uint32_t zeros = 0;
        while (zeros < width && bytes[size - width + zeros] == 0)
            zeros++;
        if (zeros == width)
            return size;
    }
}

static bool is_used(const struct merged_section *merged, uint32_t start, uint32_t end)
{
    if (!merged->used_bytes)
        return true;
    for (uint32_t offset = start; offset < end; offset = align_up(offset + 1, 32)) {
        uint32_t bits =
            atomic_load_explicit(&merged->used_bytes[offset / 32], memory_order_relaxed) >> offset % 32;
        if (bits && offset + __builtin_ctz(bits) < end)
            return true;
    }
    return false;
}

struct piece_batch {
    size_t count;
    struct intern_key keys[INTERN_BATCH];
    uint32_t pieces[INTERN_BATCH];
};

static void flush_batch(const struct layout *layout, struct splitter *splitter, uint32_t id,
                        struct piece_batch *batch)
{
    /* A copy serves only within one output section, and at one alignment. */
    uint32_t kind = output_of(layout, id)->number * 32 + layout->program->sections[id].alignment_log2;
    uint32_t strings[INTERN_BATCH];
    intern_batch(layout->strings, batch->keys, batch->count, kind, strings);
    for (size_t i = 0; i < batch->count; i++) {
        splitter->pieces.items[batch->pieces[i]].string = strings[i];
        if (claim_interned(interned_at(layout->strings, strings[i]), id))
            PUSH(&splitter->candidates, batch->pieces[i]);
    }
    batch->count = 0;
}

static void split_section(const struct layout *layout, struct splitter *splitter, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    struct merged_section *merged = section->merged;
    uint32_t *hints = NEW_ARRAY(uint32_t, divide_rounding_up(merged->input_size, BYTES_PER_PIECE_HINT));
    uint32_t hint_count = 0;
    struct piece_batch batch;
    batch.count = splitter->pieces.count = splitter->candidates.count = 0;
    for (uint32_t start = 0, end; start < merged->input_size; start = end) {
        __builtin_prefetch(section->contents + start + LOOK_AHEAD);
        __builtin_prefetch(section->contents + start + LOOK_AHEAD + CACHE_LINE);
        end = start + piece_size(section, start);
        uint32_t number = splitter->pieces.count;
        PUSH(&splitter->pieces, (struct piece){ start, 0 });
        while (hint_count * BYTES_PER_PIECE_HINT < end)
            hints[hint_count++] = number;
        if (!is_used(merged, start, end))
            continue;
        batch.keys[batch.count] = (struct intern_key){ (const char *)section->contents + start, end - start };
        batch.pieces[batch.count++] = number;
        if (batch.count == INTERN_BATCH)
            flush_batch(layout, splitter, id, &batch);
    }
    flush_batch(layout, splitter, id, &batch);
    PUSH(&splitter->pieces, (struct piece){ merged->input_size, 0 });
    merged->pieces = NEW(struct piece_table);
    *merged->pieces = (struct piece_table){
        .pieces = copy_of(splitter->pieces.items, splitter->pieces.count * sizeof(struct piece)),
        .hints = hints,
        .count = splitter->pieces.count - 1,
        .kept = copy_of(splitter->candidates.items, splitter->candidates.count * sizeof(uint32_t)),
        .kept_count = splitter->candidates.count,
    };
}

static void split_object(void *context, size_t rank)
{
    const struct merger *merger = context;
    FOR_EACH(id, &merger->layout->program->objects.items[merger->first_object + rank].merged_sections) {
        if (is_live_merged(merger->layout, *id))
            split_section(merger->layout, &merger->splitters[thread_number()], *id);
    }
}

/* Where the next kept piece goes, given where the one before ended. */
static uint64_t piece_offset(const struct input_section *section, uint64_t end_of_previous)
{
    return align_up(end_of_previous, section_alignment(section));
}

static void shrink_section(const struct merger *merger, uint32_t id)
{
    const struct layout *layout = merger->layout;
    struct input_section *section = &layout->program->sections[id];
    struct piece_table *table = section->merged->pieces;
    uint32_t count = 0;
    section->size = 0;
    for (uint32_t i = 0; i < table->kept_count; i++) {
        const struct piece *piece = &table->pieces[table->kept[i]];
        if (first_claimant(interned_at(layout->strings, piece->string)) != id)
            continue;
        if (merger->hosts && merger->hosts[piece->string])
            continue;
        table->kept[count++] = table->kept[i];
        section->size = piece_offset(section, section->size) + (piece[1].start - piece->start);
    }
    table->kept_count = count;
}

static void shrink_object(void *context, size_t rank)
{
    const struct merger *merger = context;
    FOR_EACH(id, &merger->layout->program->objects.items[rank].merged_sections) {
        if (is_live_merged(merger->layout, *id))
            shrink_section(merger, *id);
    }
}

/* A string that is the end of another gets its address from the section that holds that one. */
static void list_guests(const struct merger *merger)
{
    const struct layout *layout = merger->layout;
    for (uint32_t id = 1; id < intern_id_limit(layout->strings); id++) {
        if (!merger->hosts[id])
            continue;
        const struct interned *host = interned_at(layout->strings, merger->hosts[id]);
        struct guest guest = { id, merger->hosts[id],
                               host->length - interned_at(layout->strings, id)->length };
        PUSH(&layout->program->sections[first_claimant(host)].merged->pieces->guests, guest);
    }
}

/* Debug strings are mostly repeats, and a table with room for all of them would not stay in the cache. So
 * objects are taken in growing waves, each of which tells how many new strings to expect of the next. */
static void split_in_waves(struct merger *merger)
{
    const struct program *program = merger->layout->program;
    uint64_t total = 0;
    FOR_EACH(object, &program->objects)
        total += object->merged_bytes;
    struct intern_table *strings = merger->layout->strings = intern_table_create(0, total);
    uint64_t bytes_per_string = BYTES_PER_DISTINCT_PIECE;
    for (uint64_t wave_size = FIRST_WAVE_SIZE; merger->first_object < program->objects.count;
         wave_size *= WAVE_GROWTH) {
        size_t end = merger->first_object;
        uint64_t bytes = 0;
        while (end < program->objects.count && bytes < wave_size)
            bytes += program->objects.items[end++].merged_bytes;
        uint32_t before = intern_id_limit(strings);
        intern_table_reserve(strings, before + bytes / bytes_per_string);
        parallel_for(end - merger->first_object, split_object, merger);
        bytes_per_string =
            MIN(bytes / (intern_id_limit(strings) - before + 1) + 1, (uint64_t)16 * BYTES_PER_DISTINCT_PIECE);
        merger->first_object = end;
    }
}

void merge_sections(struct layout *layout, const struct liveness *liveness)
{
    const struct program *program = layout->program;
    layout->liveness = liveness;
    struct merger merger = { .layout = layout,
                             .splitters = NEW_ARRAY(struct splitter, scheduler_thread_count()) };
    split_in_waves(&merger);
    if (program->options->optimization >= 2)
        merger.hosts = find_string_hosts(layout);
    parallel_for(program->objects.count, shrink_object, &merger);
    if (merger.hosts)
        list_guests(&merger);
    layout->string_addresses = NEW_ARRAY(uint64_t, intern_id_limit(layout->strings) + 1);
}

void place_strings(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    if (!is_live_merged(layout, id))
        return;
    const struct piece_table *table = section->merged->pieces;
    uint64_t offset = 0;
    for (uint32_t i = 0; i < table->kept_count; i++) {
        const struct piece *piece = &table->pieces[table->kept[i]];
        offset = piece_offset(section, offset);
        layout->string_addresses[piece->string] = layout->section_addresses[id] + offset;
        offset += piece[1].start - piece->start;
    }
    FOR_EACH(guest, &table->guests)
        layout->string_addresses[guest->string] = layout->string_addresses[guest->host] + guest->offset;
}

void write_merged_section(const struct input_section *section, uint8_t *to)
{
    const struct piece_table *table = section->merged->pieces;
    if (section->alignment_log2)
        memset(to, 0, section->size);
    uint64_t offset = 0;
    for (uint32_t i = 0; i < table->kept_count; i++) {
        const struct piece *piece = &table->pieces[table->kept[i]];
        offset = piece_offset(section, offset);
        memcpy(to + offset, section->contents + piece->start, piece[1].start - piece->start);
        offset += piece[1].start - piece->start;
    }
}
