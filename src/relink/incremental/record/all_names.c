#include "relink/incremental/record/all_names.h"

#include "relink/incremental/record/symbols.h"
#include "relink/incremental/store/pages.h"

enum {
    NAMES_PER_TASK = 4096,
    UNITS_PER_NAME = sizeof(struct name_record) / HANDLE_UNIT,
    UNITS_PER_MENTION = sizeof(struct mention_record) / HANDLE_UNIT,
    PREFETCH_DISTANCE = 8,
};

_Static_assert(sizeof(struct mention_record) % HANDLE_UNIT == 0
                   && sizeof(struct name_record) % HANDLE_UNIT == 0,
               "each item of an array has a handle");
_Static_assert(NAMES_PER_TASK * sizeof(struct name_record) % PAGE == 0, "each task fills whole pages");

/* What the objects have to say of a name. */
struct findings {
    _Atomic handle first_mention;
    uint32_t group_owner;
    uint32_t text_in_output; /* An offset in .strtab, or zero. */
};

/* One thread's. */
struct workspace {
    mention_vector mentions;
    struct scratch records;
    char separation[CACHE_LINE];
};

struct namer {
    const struct recording *recording;
    const struct program *program;
    struct workspace *workspaces;
    atomic_bool *is_mentioned; /* By id, as is the next. */
    struct findings *findings;
    id_vector ids; /* In the order of the records. */
    _Atomic handle *buckets;
};

static void survey_object(void *context, size_t rank)
{
    const struct namer *namer = context;
    const struct object *object = namer->program->objects.items[rank].source;
    if (rank == INTERNAL_OBJECT)
        return;
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        atomic_bool *is_mentioned = &namer->is_mentioned[object->symbol_ids[i]];
        if (!atomic_load_explicit(is_mentioned, memory_order_relaxed))
            atomic_store_explicit(is_mentioned, true, memory_order_relaxed);
    }
    /* An object may keep several groups with one signature, but no other object keeps one. */
    FOR_EACH(group, &object->groups) {
        if (group->signature && !group->discarded)
            namer->findings[group->signature].group_owner = rank;
    }
}

static void place_names(struct namer *namer)
{
    const struct program *program = namer->program;
    struct state *state = namer->recording->state;
    RESERVE(&namer->ids, program->global_count);
    for (uint32_t id = 1; id < program->global_count; id++) {
        if (namer->is_mentioned[id] || namer->findings[id].group_owner
            || (has_resolution(program, id) && !is_unused_export(program, id)))
            PUSH(&namer->ids, id);
    }
    namer->buckets = create_name_table(state, namer->ids.count);
    handle first = store_reserve(&state->store, namer->ids.count * sizeof(struct name_record));
    for (size_t i = 0; i < namer->ids.count; i++)
        namer->recording->names[namer->ids.items[i]] = first + i * UNITS_PER_NAME;
}

/* The names of an object with versions may be spelled differently in .strtab. */
static void find_texts_in_output(const struct namer *namer, size_t rank, enum run_side side)
{
    const struct program *program = namer->program;
    const struct symbol_table_plan *plan = &namer->recording->link->symbol_table;
    if (!plan->output || program->objects.items[rank].source->has_versions)
        return;
    struct part_range parts = parts_of_object(plan, rank, side == GLOBAL_RUN);
    for (size_t part = parts.first; part < parts.end; part++) {
        uint32_t offset = plan->name_offsets[part];
        FOR_EACH(symbol, &plan->runs[part - 1].symbols) {
            if (symbol->id < program->global_count && is_defined_here(&program->symbols[symbol->id]))
                namer->findings[symbol->id].text_in_output = offset;
            offset += symbol->length + 1;
        }
    }
}

/* The order of a name's mentions depends on timing. It has no meaning: updates add theirs at the front. */
static void write_mentions(void *context, size_t rank)
{
    const struct namer *namer = context;
    struct state *state = namer->recording->state;
    mention_vector *mentions = &namer->workspaces[thread_number()].mentions;
    if (rank == INTERNAL_OBJECT)
        return;
    find_texts_in_output(namer, rank, LOCAL_RUN);
    find_texts_in_output(namer, rank, GLOBAL_RUN);
    relist_mentions(mentions, namer->program->objects.items[rank].source);
    size_t count = mentions->count;
    if (count == 0)
        return;
    handle first;
    struct mention_record *records =
        stream_append(state->streams, count * (sizeof *records + sizeof(handle)), &first);
    handle *handles = (handle *)(records + count);
    for (size_t i = 0; i < count; i++) {
        records[i] = describe_mention(namer->recording, rank, &mentions->items[i]);
        handles[i] = first + i * UNITS_PER_MENTION;
        __builtin_prefetch(&namer->findings[mentions->items[i].id], 1);
    }
    for (size_t i = 0; i < count; i++)
        records[i].next = atomic_exchange_explicit(&namer->findings[mentions->items[i].id].first_mention,
                                                   handles[i], memory_order_relaxed);
    state->objects.items[rank].mentions =
        (struct span){ first + count * UNITS_PER_MENTION, count * sizeof(handle), count * sizeof(handle) };
}

static void describe_name(const struct namer *namer, uint32_t id, struct name_record *record)
{
    const struct interned *name = global_name(namer->program, id);
    const struct symbol *symbol = &namer->program->symbols[id];
    const struct findings *findings = &namer->findings[id];
    record->first_mention = atomic_load_explicit(&findings->first_mention, memory_order_relaxed);
    record->group_owner = findings->group_owner;
    record->is_text_in_output = findings->text_in_output != 0;
    record->text = findings->text_in_output
                       ? findings->text_in_output
                       : add_text_record(namer->recording->state, name->text, name->length);
    record->tag = tag_of_hash(name->hash);
    if (has_resolution(namer->program, id)) {
        describe_resolution(namer->recording->link, id, record);
        record->owner = symbol->strength == STRENGTH_SHARED ? NONE : symbol->file;
    }
}

static void prefetch_name(const struct namer *namer, uint32_t id)
{
    const struct symbol *symbol = &namer->program->symbols[id];
    if (!namer->findings[id].text_in_output)
        __builtin_prefetch(global_name(namer->program, id)->text);
    if (!is_defined_here(symbol))
        return;
    __builtin_prefetch(symbol_record(namer->program, symbol));
    __builtin_prefetch(&namer->program->sections[symbol->section]);
}

static void write_names(void *context, size_t begin, size_t end)
{
    const struct namer *namer = context;
    struct state *state = namer->recording->state;
    const uint32_t *ids = namer->ids.items;
    const handle *places = namer->recording->names;
    size_t size = (end - begin) * sizeof(struct name_record);
    struct name_record *records =
        scratch_reserve(&namer->workspaces[thread_number()].records, align_up(size, PAGE));
    memset(records, 0, size);
    for (size_t i = begin; i < end; i++) {
        if (i + PREFETCH_DISTANCE < end)
            prefetch_name(namer, ids[i + PREFETCH_DISTANCE]);
        describe_name(namer, ids[i], &records[i - begin]);
    }
    /* An exchange waits for all loads before it, so these have a loop of their own. */
    for (size_t i = begin; i < end; i++) {
        _Atomic handle *bucket =
            &namer->buckets[bucket_of_hash(state, global_name(namer->program, ids[i])->hash)];
        records[i - begin].next = atomic_exchange_explicit(bucket, places[ids[i]], memory_order_relaxed);
    }
    store_fill(&state->store, places[ids[begin]], records, size);
}

void record_all_names(const struct recording *recording)
{
    const struct program *program = &recording->link->program;
    struct namer namer = { .recording = recording,
                           .program = program,
                           .workspaces = NEW_ARRAY(struct workspace, scheduler_thread_count()),
                           .is_mentioned = NEW_ARRAY(atomic_bool, program->global_count),
                           .findings = NEW_ARRAY(struct findings, program->global_count) };
    parallel_for(program->objects.count, survey_object, &namer);
    place_names(&namer);
    parallel_for(program->objects.count, write_mentions, &namer);
    parallel_for_ranges(namer.ids.count, NAMES_PER_TASK, write_names, &namer);
}
