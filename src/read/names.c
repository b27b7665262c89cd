/* Creates the table of global names, and sets up --wrap. */
#include "read/names.h"

#include "base/arena.h"

void names_create(struct names *names, const struct options *options, uint64_t expected)
{
    names->table = intern_table_create(expected, UINT32_MAX);
    if (options->wrapped.count == 0)
        return;
    /* The table is empty and only this thread adds to it, so these get the lowest ids. */
    names->redirection_count = 3 * options->wrapped.count + 1;
    names->redirections = NEW_ARRAY(uint32_t, names->redirection_count);
    FOR_EACH(name, &options->wrapped) {
        uint32_t original = name_id(names, *name);
        names->redirections[original] = name_id(names, format_text("__wrap_%s", *name));
        names->redirections[name_id(names, format_text("__real_%s", *name))] = original;
    }
}

void name_batch_flush(struct name_batch *batch)
{
    uint32_t ids[INTERN_BATCH];
    intern_batch(batch->table, batch->keys, batch->count, 0, ids);
    for (size_t i = 0; i < batch->count; i++)
        *batch->destinations[i] = ids[i];
    batch->count = 0;
}
