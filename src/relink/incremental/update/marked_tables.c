#include "relink/incremental/update/marked_tables.h"

#include "base/string_map.h"
#include "relink/incremental/record/shares.h"
#include "relink/incremental/refusal.h"

/* The markers of one size, with nothing but possible entries after them so far. */
struct open_table {
    uint64_t entry_size;
    VECTOR(const struct share_record *) markers;
    size_t torn_count;  /* So many of the first have a tear after them. */
    size_t noted_count; /* So many are summed up in the fields below. */
    bool has_marker_in_own_object;
    struct string_map users; /* By object number. */
};

typedef VECTOR(struct open_table) table_vector;

static id_vector list_users(struct state *state, const struct share_record *marker)
{
    id_vector users = { 0 };
    if (!marker->name) {
        PUSH(&users, marker->object);
        return users;
    }
    FOR_EACH_MENTION(mention, state, name_at(state, marker->name)) {
        if (mention->object && mention->is_used)
            PUSH(&users, mention->object);
    }
    return users;
}

static bool closes_torn_table(struct state *state, struct open_table *table,
                              const struct share_record *closer)
{
    if (!table->torn_count)
        return false;
    for (; table->noted_count < table->torn_count; table->noted_count++) {
        const struct share_record *opener = table->markers.items[table->noted_count];
        table->has_marker_in_own_object |= opener->has_object_to_itself;
        id_vector users = list_users(state, opener);
        FOR_EACH(user, &users)
            *string_map_slot(&table->users, user, sizeof *user) = user;
    }
    id_vector users = list_users(state, closer);
    FOR_EACH(user, &users) {
        if (string_map_find(&table->users, user, sizeof *user))
            return true;
    }
    return table->has_marker_in_own_object || closer->has_object_to_itself;
}

/* Keeps the tables that the share could be part of. */
static void extend_tables(table_vector *tables, const struct share_record *share, bool is_torn)
{
    size_t count = 0;
    FOR_EACH(table, tables) {
        if (share->is_irregular || share->size % table->entry_size)
            continue;
        table->torn_count = is_torn ? table->markers.count : table->torn_count;
        tables->items[count++] = *table;
    }
    tables->count = count;
}

static struct open_table *table_of_size(table_vector *tables, uint64_t entry_size)
{
    FOR_EACH(table, tables) {
        if (table->entry_size == entry_size)
            return table;
    }
    PUSH(tables, (struct open_table){ .entry_size = entry_size });
    return &tables->items[tables->count - 1];
}

void check_marked_tables(struct state *state)
{
    const struct share_record *shares = span_contents(&state->store, state->root.shares);
    table_vector tables = { 0 };
    for (size_t i = 0; i < state->root.shares.size / sizeof *shares; i++) {
        const struct share_record *share = &shares[i];
        if (i > 0 && share->output == share[-1].output)
            extend_tables(&tables, share, !continues_share(share, share - 1));
        else
            tables.count = 0;
        if (!share->may_be_marker)
            continue;
        struct open_table *table = table_of_size(&tables, share->size);
        if (closes_torn_table(state, table, share))
            give_up("the variable of %s may end a table, whose order has a meaning",
                    text_at(state, state->objects.items[share->object].path));
        PUSH(&table->markers, share);
    }
}
