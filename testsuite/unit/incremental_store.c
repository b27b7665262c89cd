#include "relink/incremental/store/store.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SPAN_COUNT = 40,
    LARGEST_SPAN = 20000,
};

struct model {
    struct span spans[SPAN_COUNT];
    uint8_t contents[SPAN_COUNT][LARGEST_SPAN];
};

static void replace_some(struct store *store, struct model *model, unsigned *seed)
{
    for (unsigned count = rand_r(seed) % SPAN_COUNT; count > 0; count--) {
        size_t which = rand_r(seed) % SPAN_COUNT;
        size_t size = rand_r(seed) % (rand_r(seed) % 2 ? LARGEST_SPAN : 50);
        for (size_t i = rand_r(seed) % LARGEST_SPAN; i < size; i++)
            model->contents[which][i] = rand_r(seed);
        store_replace(store, &model->spans[which], model->contents[which], size);
    }
}

Test(incremental_store, holds_what_was_saved_through_any_series_of_changes)
{
    char folder[] = "/tmp/gild-store-XXXXXX";
    cr_assert_not_null(mkdtemp(folder));
    const struct entry entry = { folder, open(folder, O_RDONLY | O_DIRECTORY) };
    struct model *model = NEW(struct model);
    struct store store = { 0 };
    store_append(&store, sizeof model->spans, &store.root);
    unsigned seed = 1;
    for (unsigned round = 0; round < 30; round++) {
        replace_some(&store, model, &seed);
        store_write(&store, store.root, model->spans, sizeof model->spans);
        /* Mostly in place, but now and then as a whole. */
        cr_assert(save_store(&store, &entry, round % 7 != 0, 0600));

        store = (struct store){ 0 };
        open_store(&store, &entry);
        const struct span *spans = store_read(&store, store.root, sizeof model->spans);
        cr_assert_arr_eq(spans, model->spans, sizeof model->spans);
        for (size_t i = round % 3; i < SPAN_COUNT; i += 3) {
            if (spans[i].size)
                cr_assert_arr_eq(span_contents(&store, spans[i]), model->contents[i], spans[i].size);
        }
    }
    unlinkat(entry.descriptor, STATE_FILE, 0);
    rmdir(folder);
}
