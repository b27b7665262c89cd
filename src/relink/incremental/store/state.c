#include "relink/incremental/store/state.h"

#include "base/diagnostics.h"
#include "base/hash.h"
#include "relink/incremental/refusal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    HANDLES_PER_UNIT = HANDLE_UNIT / sizeof(handle)
};

void load_state(struct state *state, const struct entry *entry)
{
    struct store *store = &state->store;
    open_store(store, entry);
    /* Another build of the linker may have other records, but its digest of the options comes first too. */
    state->root.options_digest = *(const uint64_t *)store_read(store, store->root, sizeof(uint64_t));
}

void load_records(struct state *state)
{
    struct store *store = &state->store;
    state->root = *(const struct link_record *)store_read(store, store->root, sizeof state->root);
    if (store->end > 2 * state->root.first_size + MIB)
        give_up("the state has grown stale with updates");
    LOAD_VECTOR(store, state->root.files, &state->files);
    LOAD_VECTOR(store, state->root.archives, &state->archives);
    LOAD_VECTOR(store, state->root.libraries, &state->libraries);
    LOAD_VECTOR(store, state->root.objects, &state->objects);
    LOAD_VECTOR(store, state->root.order, &state->order);
    LOAD_VECTOR(store, state->root.table_symbols, &state->table_symbols);
    LOAD_VECTOR(store, state->root.slots, &state->slots);
    LOAD_VECTOR(store, state->root.outputs, &state->outputs);
}

static void save_records(struct state *state)
{
    struct store *store = &state->store;
    SAVE_VECTOR(store, &state->root.files, &state->files);
    SAVE_VECTOR(store, &state->root.archives, &state->archives);
    SAVE_VECTOR(store, &state->root.libraries, &state->libraries);
    SAVE_VECTOR(store, &state->root.objects, &state->objects);
    SAVE_VECTOR(store, &state->root.order, &state->order);
    SAVE_VECTOR(store, &state->root.table_symbols, &state->table_symbols);
    SAVE_VECTOR(store, &state->root.slots, &state->slots);
    SAVE_VECTOR(store, &state->root.outputs, &state->outputs);
    if (!store->root) {
        store_append(store, sizeof state->root, &store->root);
        state->root.first_size = store->end;
    }
    store_write(store, store->root, &state->root, sizeof state->root);
}

void save_state(struct state *state, const struct entry *entry, bool came_from_there)
{
    save_records(state);
    mode_t mode = state->root.images[state->root.current_image].attributes.mode & 0644;
    if (save_store(&state->store, entry, came_from_there, mode))
        return;
    report(SEVERITY_NOTE, "cannot write the state in %s, so the next link will be a full one: %s",
           entry->path, strerror(errno));
    remove_entry(entry);
}

void create_name_table(struct state *state, size_t expected)
{
    struct span *buckets = &state->root.buckets;
    buckets->size = buckets->capacity = sizeof(handle) << log2_ceiling(MAX(expected, KIB));
    store_append(&state->store, buckets->size, &buckets->start);
}

size_t bucket_of_name(const struct state *state, const char *text, size_t length)
{
    return hash_bytes(text, length) & (state->root.buckets.size / sizeof(handle) - 1);
}

/* The unit that holds the name's bucket, and which of its handles that is. */
static handle bucket_of(const struct state *state, const char *text, size_t length, size_t *which)
{
    size_t bucket = bucket_of_name(state, text, length);
    *which = bucket % HANDLES_PER_UNIT;
    return state->root.buckets.start + bucket / HANDLES_PER_UNIT;
}

const struct name_record *name_at(struct state *state, handle place)
{
    const struct name_record *name = store_read(&state->store, place, sizeof *name);
    return store_read(&state->store, place, sizeof *name + name->length);
}

handle find_name_record(struct state *state, const char *text, size_t length)
{
    size_t which;
    handle unit = bucket_of(state, text, length, &which);
    const handle *buckets = store_read(&state->store, unit, HANDLES_PER_UNIT * sizeof(handle));
    for (handle place = buckets[which]; place;) {
        const struct name_record *name = name_at(state, place);
        if (name->length == length && memcmp(name->text, text, length) == 0)
            return place;
        place = name->next;
    }
    return 0;
}

handle add_name_record(struct state *state, const char *text, size_t length)
{
    handle place;
    struct name_record *name = store_append(&state->store, size_of_name_record(length), &place);
    *name = (struct name_record){ .is_local = !text, .length = length };
    if (!text)
        return place;
    memcpy(name->text, text, length);
    size_t which;
    handle unit = bucket_of(state, text, length, &which);
    handle *buckets = store_change(&state->store, unit, HANDLES_PER_UNIT * sizeof(handle));
    name->next = buckets[which];
    buckets[which] = place;
    return place;
}
