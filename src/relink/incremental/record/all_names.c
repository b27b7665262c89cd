#include "relink/incremental/record/all_names.h"

#include "relink/incremental/record/symbols.h"

enum {
    NAMES_PER_TASK = 2048,
    UNITS_PER_MENTION = sizeof(struct mention_record) / HANDLE_UNIT,
};

_Static_assert(sizeof(struct mention_record) % HANDLE_UNIT == 0, "each item of an array has a handle");

/* Where an object's mentions go. */
struct mention_room {
    struct mention_record *records;
    handle first;
    handle *handles;
};

struct namer {
    const struct recording *recording;
    const struct program *program;
    const mention_vector *mentions;
    struct mention_room *rooms; /* By rank. */
    atomic_bool *is_mentioned;  /* By id, as are the next two. */
    uint32_t *group_owners;
    _Atomic handle *first_mentions;
    uint8_t *names;
    handle first_name;
    _Atomic handle *buckets;
};

static bool has_resolution(const struct program *program, uint32_t id)
{
    return program->symbols[id].flags & (SYMBOL_IN_OBJECT | SYMBOL_IN_LIBRARY);
}

static void survey_object(void *context, size_t rank)
{
    const struct namer *namer = context;
    FOR_EACH(mention, &namer->mentions[rank]) {
        if (!atomic_load_explicit(&namer->is_mentioned[mention->id], memory_order_relaxed))
            atomic_store_explicit(&namer->is_mentioned[mention->id], true, memory_order_relaxed);
    }
}

/* An object may keep several groups with one signature, but no other object keeps one. */
static void note_kept_groups(void *context, size_t rank)
{
    const struct namer *namer = context;
    FOR_EACH(group, &namer->program->objects.items[rank].source->groups) {
        if (group->signature && !group->discarded && namer->is_mentioned[group->signature])
            namer->group_owners[group->signature] = rank;
    }
}

static void place_names(struct namer *namer)
{
    const struct program *program = namer->program;
    struct state *state = namer->recording->state;
    handle *places = namer->recording->names;
    uint64_t units = 1; /* So that no place is zero. */
    for (uint32_t id = 1; id < program->global_count; id++) {
        if (!namer->is_mentioned[id] && !has_resolution(program, id))
            continue;
        places[id] = units;
        units += divide_rounding_up(size_of_name_record(global_name(program, id)->length), HANDLE_UNIT);
    }
    namer->names = store_append(&state->store, units * HANDLE_UNIT, &namer->first_name);
    for (uint32_t id = 1; id < program->global_count; id++)
        places[id] += places[id] ? namer->first_name : 0;
    namer->buckets = store_change(&state->store, state->root.buckets.start, state->root.buckets.size);
}

static void place_mentions(const struct namer *namer)
{
    struct state *state = namer->recording->state;
    size_t total = 0;
    for (size_t rank = 0; rank < namer->program->objects.count; rank++)
        total += namer->mentions[rank].count;
    if (total == 0)
        return;
    struct mention_room next = { 0 };
    next.records = store_append(&state->store, total * sizeof *next.records, &next.first);
    for (size_t rank = 0; rank < namer->program->objects.count; rank++) {
        size_t count = namer->mentions[rank].count;
        if (count == 0)
            continue;
        struct span *span = &state->objects.items[rank].mentions;
        span->size = span->capacity = count * sizeof(handle);
        next.handles = store_append(&state->store, span->size, &span->start);
        namer->rooms[rank] = next;
        next.records += count;
        next.first += count * UNITS_PER_MENTION;
    }
}

/* The order of a name's mentions depends on timing. It has no meaning: updates add theirs at the front. */
static void fill_mentions(void *context, size_t rank)
{
    const struct namer *namer = context;
    const struct mention_room *room = &namer->rooms[rank];
    for (size_t i = 0; i < namer->mentions[rank].count; i++) {
        const struct listed_mention *mention = &namer->mentions[rank].items[i];
        room->handles[i] = room->first + i * UNITS_PER_MENTION;
        struct mention_record record = describe_mention(namer->recording, rank, mention);
        record.next = atomic_exchange_explicit(&namer->first_mentions[mention->id], room->handles[i],
                                               memory_order_relaxed);
        room->records[i] = record;
    }
}

static void fill_names(void *context, size_t begin, size_t end)
{
    const struct namer *namer = context;
    const struct program *program = namer->program;
    for (uint32_t id = begin; id < end; id++) {
        handle place = namer->recording->names[id];
        if (!place)
            continue;
        const struct interned *name = global_name(program, id);
        const struct symbol *symbol = &program->symbols[id];
        struct name_record *record =
            (void *)(namer->names + (uint64_t)(place - namer->first_name) * HANDLE_UNIT);
        record->first_mention = namer->first_mentions[id];
        record->group_owner = namer->group_owners[id];
        record->length = name->length;
        memcpy(record->text, name->text, name->length);
        if (has_resolution(program, id)) {
            describe_resolution(namer->recording->link, id, record);
            record->owner = symbol->strength == STRENGTH_SHARED ? NONE : symbol->file;
        }
        _Atomic handle *bucket =
            &namer->buckets[bucket_of_name(namer->recording->state, name->text, name->length)];
        record->next = atomic_exchange_explicit(bucket, place, memory_order_relaxed);
    }
}

void record_all_names(const struct recording *recording, const mention_vector *mentions)
{
    const struct program *program = &recording->link->program;
    struct namer namer = { .recording = recording,
                           .program = program,
                           .mentions = mentions,
                           .rooms = NEW_ARRAY(struct mention_room, program->objects.count),
                           .is_mentioned = NEW_ARRAY(atomic_bool, program->global_count),
                           .group_owners = NEW_ARRAY(uint32_t, program->global_count),
                           .first_mentions = NEW_ARRAY(_Atomic handle, program->global_count) };
    create_name_table(recording->state, program->global_count);
    parallel_for(program->objects.count, survey_object, &namer);
    parallel_for(program->objects.count, note_kept_groups, &namer);
    place_names(&namer);
    place_mentions(&namer);
    parallel_for(program->objects.count, fill_mentions, &namer);
    parallel_for_ranges(program->global_count, NAMES_PER_TASK, fill_names, &namer);
}
