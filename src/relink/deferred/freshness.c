#include "relink/deferred/freshness.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/output_file.h"
#include "base/string_map.h"
#include "base/text.h"
#include "elf/cursor.h"
#include "read/temporary_files.h"

#include <unistd.h>

/* The file holds a hash of all that follows, this heading, and then each input's stamp and terminated
 * path. */
struct heading {
    struct file_identity linker;
    struct file_identity program; /* This keeps an old list from being applied to a later link's output. */
    uint64_t record_hash;
};

static const char *list_path(const struct cache *cache)
{
    return join_texts(cache->folder, "/inputs");
}

static bool make_heading(struct heading *heading, const struct cache *cache, uint64_t record_hash)
{
    heading->record_hash = record_hash;
    return identify_file("/proc/self/exe", &heading->linker)
           && identify_file(cache->program, &heading->program);
}

static void write_list(const struct cache *cache, const struct heading *heading, const watch_list *inputs)
{
    const size_t hash_size = sizeof(uint64_t);
    char_vector bytes = { 0 };
    EXTEND(&bytes, hash_size);
    memcpy(EXTEND(&bytes, sizeof *heading), heading, sizeof *heading);
    FOR_EACH(input, inputs) {
        memcpy(EXTEND(&bytes, sizeof input->stamp), &input->stamp, sizeof input->stamp);
        append_string(&bytes, input->path);
    }
    store((uint8_t *)bytes.items, hash_size, false,
          hash_bytes(bytes.items + hash_size, bytes.count - hash_size));
    write_whole_file(list_path(cache), bytes.items, bytes.count);
}

static bool take_bytes(struct cursor *cursor, void *bytes, size_t size)
{
    const uint8_t *taken = cursor_skip(cursor, size);
    if (taken)
        memcpy(bytes, taken, size);
    return taken != NULL;
}

static bool read_list(const struct cache *cache, struct heading *heading, watch_list *inputs)
{
    const struct mapped_file *file = map_unlisted_file(list_path(cache));
    if (!file)
        return false;
    struct cursor rest = cursor_over(file->bytes, file->size, false);
    uint64_t hash = cursor_number(&rest, sizeof hash);
    if (hash != hash_bytes(rest.next, cursor_remaining(&rest))
        || !take_bytes(&rest, heading, sizeof *heading))
        return false;
    for (struct file_stamp stamp; take_bytes(&rest, &stamp, sizeof stamp);)
        PUSH(inputs, (struct watched_path){ cursor_string(&rest), stamp });
    return true;
}

struct freshness check_freshness(const struct cache *cache, uint64_t record_hash)
{
    struct heading old;
    struct heading now;
    watch_list inputs = { 0 };
    if (!read_list(cache, &old, &inputs) || !make_heading(&now, cache, record_hash)
        || !is_same_identity(&old.linker, &now.linker) || !is_same_identity(&old.program, &now.program))
        return (struct freshness){ 0 };

    bool is_up_to_date = old.record_hash == record_hash;
    const struct watched_path *before = copy_of(inputs.items, inputs.count * sizeof *inputs.items);
    const bool *has_changed = find_changed_paths(&inputs);
    bool any_settled = false;
    for (size_t i = 0; i < inputs.count; i++) {
        if (has_changed[i]) {
            is_up_to_date = false;
            inputs.items[i] = watch_path(inputs.items[i].path);
        }
        any_settled |= inputs.items[i].stamp.content_hash != before[i].stamp.content_hash;
    }
    if (is_up_to_date && any_settled)
        write_list(cache, &now, &inputs); /* Saves hashing the settled files next time. */
    return (struct freshness){ is_up_to_date, inputs };
}

/* An LTO plugin compiles such files from the other inputs, and removes them afterwards. */
static bool is_plugins_product(const char *path)
{
    return is_drivers_temporary(path) && access(path, F_OK) != 0;
}

static void add_new_paths(watch_list *inputs, const watch_list *more)
{
    struct string_map known = { 0 };
    FOR_EACH(input, inputs)
        *string_map_slot(&known, input->path, strlen(input->path)) = &known;
    FOR_EACH(input, more) {
        if (!string_map_find(&known, input->path, strlen(input->path)))
            PUSH(inputs, *input);
    }
}

void remember_inputs(const struct cache *cache, uint64_t record_hash, const struct options *options,
                     watch_list more_inputs)
{
    if (find_unwatchable_input(is_plugins_product)) {
        unlink(list_path(cache));
        return;
    }
    watch_list inputs = watch_inputs(is_plugins_product);
    FOR_EACH(plugin, &options->plugins)
        PUSH(&inputs, watch_path(plugin->path));
    add_new_paths(&inputs, &more_inputs);
    struct heading heading;
    if (make_heading(&heading, cache, record_hash))
        write_list(cache, &heading, &inputs);
}
