/* The records of the last link, as its entry holds them. */
#pragma once

#include "relink/incremental/store/records.h"

struct state {
    struct store store;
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

/* load_state reads only the digest of the options. Call load_records once that has been found to match. */
void load_state(struct state *state, const struct entry *entry);
void load_records(struct state *state);

/* Once the output is in place. A failure is no error. */
void save_state(struct state *state, const struct entry *entry, bool came_from_there);

/* For a new state. */
void create_name_table(struct state *state, size_t expected);

size_t bucket_of_name(const struct state *state, const char *text, size_t length);

static inline size_t size_of_name_record(size_t length)
{
    return sizeof(struct name_record) + length + 1;
}

/* Zero if it is not recorded. */
handle find_name_record(struct state *state, const char *text, size_t length);

/* `text` is NULL for a local symbol. */
handle add_name_record(struct state *state, const char *text, size_t length);

/* The text after the record is checked too. */
const struct name_record *name_at(struct state *state, handle place);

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
