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

static mode_t mode_of_state(const struct state *state)
{
    return state->root.images[state->root.current_image].attributes.mode & 0644;
}

bool create_state(struct state *state, const struct entry *entry)
{
    state->streams = open_streams(&state->store);
    return create_store(&state->store, entry, mode_of_state(state));
}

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
    if (state->streams)
        flush_streams(state->streams);
    save_records(state);
    if (save_store(&state->store, entry, came_from_there, mode_of_state(state)))
        return;
    report(SEVERITY_NOTE, "cannot write the state in %s, so the next link will be a full one: %s",
           entry->path, strerror(errno));
    remove_entry(entry);
}

void save_bulk(struct state *state, struct span *span, const void *bytes, size_t size)
{
    if (!state->streams || size == 0) {
        store_replace(&state->store, span, bytes, size);
        return;
    }
    span->size = span->capacity = size;
    memcpy(stream_append(state->streams, size, &span->start), bytes, size);
}

_Atomic handle *create_name_table(struct state *state, size_t expected)
{
    struct span *buckets = &state->root.buckets;
    buckets->size = buckets->capacity = sizeof(handle) << log2_ceiling(MAX(expected, KIB));
    return store_append(&state->store, buckets->size, &buckets->start);
}

/* The unit that holds the name's bucket, and which of its handles that is. */
static handle bucket_of(const struct state *state, uint32_t hash, size_t *which)
{
    size_t bucket = bucket_of_hash(state, hash);
    *which = bucket % HANDLES_PER_UNIT;
    return state->root.buckets.start + bucket / HANDLES_PER_UNIT;
}

void find_output_names(struct state *state, const struct elf_file *output)
{
    for (uint32_t i = 1; i < output->section_count; i++) {
        const struct elf_section *header = &output->sections[i];
        if (header->type != SHT_SYMTAB || header->link >= output->section_count)
            continue;
        state->output_names = (struct string_table){ (const char *)elf_section_contents(output, header->link),
                                                     output->sections[header->link].size };
    }
}

const char *text_of_name(struct state *state, const struct name_record *name)
{
    if (name->is_text_in_output && name->text >= state->output_names.size)
        give_up("the state does not fit the output");
    if (name->is_text_in_output)
        return state->output_names.text + name->text;
    const struct text_record *record = store_read(&state->store, name->text, sizeof *record);
    record = store_read(&state->store, name->text, sizeof *record + record->length + 1);
    return record->text;
}

static bool has_text(struct state *state, const struct name_record *name, const char *text, size_t length)
{
    const char *own = text_of_name(state, name);
    return strncmp(own, text, length) == 0 && own[length] == 0;
}

handle find_name_record(struct state *state, const char *text, size_t length)
{
    uint32_t hash = hash_bytes(text, length);
    size_t which;
    handle unit = bucket_of(state, hash, &which);
    const handle *buckets = store_read(&state->store, unit, HANDLES_PER_UNIT * sizeof(handle));
    for (handle place = buckets[which]; place;) {
        const struct name_record *name = name_at(state, place);
        if (name->tag == tag_of_hash(hash) && has_text(state, name, text, length))
            return place;
        place = name->next;
    }
    return 0;
}

handle add_text_record(struct state *state, const char *text, size_t length)
{
    handle place;
    size_t size = sizeof(struct text_record) + length + 1;
    struct text_record *record = state->streams ? stream_append(state->streams, size, &place)
                                                : store_append(&state->store, size, &place);
    record->length = length;
    memcpy(record->text, text, length);
    return place;
}

handle add_name_record(struct state *state, const char *text, size_t length)
{
    handle place;
    struct name_record *name = store_append(&state->store, sizeof *name, &place);
    *name = (struct name_record){ .is_local = !text };
    if (!text)
        return place;
    uint32_t hash = hash_bytes(text, length);
    name->text = add_text_record(state, text, length);
    name->tag = tag_of_hash(hash);
    size_t which;
    handle unit = bucket_of(state, hash, &which);
    handle *buckets = store_change(&state->store, unit, HANDLES_PER_UNIT * sizeof(handle));
    name->next = buckets[which];
    buckets[which] = place;
    return place;
}

void copy_texts_from_output(struct state *state, const struct object_record *object)
{
    const handle *mentions = span_contents(&state->store, object->mentions);
    for (size_t i = 0; i < object->mentions.size / sizeof *mentions; i++) {
        const struct mention_record *mention = mention_at(state, mentions[i]);
        if (effective_strength(mention->kind) == STRENGTH_UNDEFINED
            || !name_at(state, mention->name)->is_text_in_output)
            continue;
        struct name_record *name = change_name(state, mention->name);
        const char *text = text_of_name(state, name);
        name->text = add_text_record(state, text, strlen(text));
        name->is_text_in_output = false;
    }
}
