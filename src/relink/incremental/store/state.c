#include "relink/incremental/store/state.h"

#include "base/diagnostics.h"
#include "base/hash.h"
#include "relink/incremental/refusal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    HANDLES_PER_UNIT = 2 /* A handle counts in units of eight bytes. */
};

const char *state_path(const char *output)
{
    return join_texts(output, ".gild-state");
}

void load_state(struct state *state, const char *output)
{
    struct store *store = &state->store;
    open_store(store, state_path(output));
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

/* The kernel stamps files with a coarse clock. Giving the output a time that is one nanosecond off that clock
 * makes any later write show, even one within the same tick. */
static bool stamp_output(const char *path, struct stat *status)
{
    if (lstat(path, status) != 0)
        return false;
    struct timespec times[2] = { { .tv_nsec = UTIME_OMIT }, status->st_mtim };
    times[1].tv_nsec += times[1].tv_nsec < 999999999 ? 1 : -1;
    utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW);
    return lstat(path, status) == 0;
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

void save_state(struct state *state, const char *output, struct file_key written, bool came_from_there)
{
    struct stat status;
    /* A racing link may have replaced the output already. */
    if (!stamp_output(output, &status) || status.st_dev != written.device || status.st_ino != written.inode)
        return;
    state->root.output = identity_from_status(&status);
    save_records(state);
    const char *path = state_path(output);
    if (save_store(&state->store, path, came_from_there, status.st_mode & 0644))
        return;
    report(SEVERITY_NOTE, "cannot write %s, so the next link will be a full one: %s", path, strerror(errno));
    unlink(path);
}

void create_name_table(struct state *state, size_t expected)
{
    struct span *buckets = &state->root.buckets;
    buckets->size = buckets->capacity = sizeof(handle) << log2_ceiling(MAX(expected, KIB));
    store_append(&state->store, buckets->size, &buckets->start);
}

/* The unit that holds the name's bucket, and which of its handles that is. */
static handle bucket_of(const struct state *state, const char *text, size_t length, size_t *which)
{
    size_t bucket = hash_bytes(text, length) % (state->root.buckets.size / sizeof(handle));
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
    struct name_record *name = store_append(&state->store, sizeof *name + length + 1, &place);
    *name = (struct name_record){ .first_offer = NONE, .is_local = !text, .length = length };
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
