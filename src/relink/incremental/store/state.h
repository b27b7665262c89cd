/* The records of the last link, as its entry holds them. */
#pragma once

#include "relink/incremental/store/records.h"
#include "relink/incremental/store/streams.h"

struct state {
    struct store store;
    struct streams *streams;          /* Only in a full link. */
    struct string_table output_names; /* Only in an update: the old .strtab. */
    struct link_record root;
    VECTOR(struct file_record) files;
    VECTOR(struct archive_record) archives;
    VECTOR(struct library_record) libraries;
    VECTOR(struct object_record) objects; /* By number. */
    id_vector order;                      /* By turn: the numbers of the objects. */
    VECTOR(struct table_symbol_record) table_symbols;
    VECTOR(struct slot_record) slots;
    VECTOR(struct output_record) outputs;
};

/* For a full link, once it has an image. False, with errno set, on failure. */
bool create_state(struct state *state, const struct entry *entry);

/* load_state reads only the digest of the options. Call load_records once that has been found to match. */
void load_state(struct state *state, const struct entry *entry);
void load_records(struct state *state);

/* Once the output is in place. A failure is no error. */
void save_state(struct state *state, const struct entry *entry, bool came_from_there);

/* Like store_replace, for the bulk of the records. A full link streams them. */
void save_bulk(struct state *state, struct span *span, const void *bytes, size_t size);

#define SAVE_BULK(state, span, vector) \
    save_bulk(state, span, (vector)->items, (vector)->count * sizeof *(vector)->items)

/* For a new state. Returns the buckets. */
_Atomic handle *create_name_table(struct state *state, size_t expected);

/* Both take the hash that the text has when it is interned. */
static inline size_t bucket_of_hash(const struct state *state, uint32_t hash)
{
    return hash & (state->root.buckets.size / sizeof(handle) - 1);
}

static inline uint8_t tag_of_hash(uint32_t hash)
{
    return hash >> 24;
}

/* Zero if it is not recorded. */
handle find_name_record(struct state *state, const char *text, size_t length);

/* `text` is NULL for a local symbol. */
handle add_name_record(struct state *state, const char *text, size_t length);

/* Returns the handle of a new text_record. A full link may call it on any thread. */
handle add_text_record(struct state *state, const char *text, size_t length);

/* For an update, before it looks at any name. */
void find_output_names(struct state *state, const struct elf_file *output);

/* For a global name. */
const char *text_of_name(struct state *state, const struct name_record *name);

/* A name's text is usually that of its definition in the output's .strtab. So before an object's part of that
 * is overwritten, the names that it defines need texts of their own. */
void copy_texts_from_output(struct state *state, const struct object_record *object);

static inline const struct name_record *name_at(struct state *state, handle place)
{
    return store_read(&state->store, place, sizeof(struct name_record));
}

static inline struct name_record *change_name(struct state *state, handle place)
{
    return store_change(&state->store, place, sizeof(struct name_record));
}

static inline const struct mention_record *mention_at(struct state *state, handle place)
{
    return place ? store_read(&state->store, place, sizeof(struct mention_record)) : NULL;
}

#define FOR_EACH_MENTION(mention, state, name) \
    for (const struct mention_record *mention = mention_at(state, (name)->first_mention); mention; \
         (mention) = mention_at(state, (mention)->next))

static inline const char *text_at(struct state *state, struct span text)
{
    return span_contents(&state->store, text);
}

static inline const struct object_record *object_at_turn(const struct state *state, uint32_t turn)
{
    return &state->objects.items[state->order.items[turn]];
}

/* NONE for NONE. */
static inline uint32_t number_at_turn(const struct state *state, uint32_t turn)
{
    return turn == NONE ? NONE : state->order.items[turn];
}
