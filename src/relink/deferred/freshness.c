#include "relink/deferred/freshness.h"

#include "base/diagnostics.h"
#include "base/file_stamp.h"
#include "base/hash.h"
#include "base/output_file.h"
#include "base/text.h"
#include "elf/cursor.h"
#include "read/temporary_files.h"

#include <errno.h>
#include <unistd.h>

/* The list is the hash of the rest, this heading, and then for each path a stamp and the terminated path.
 * A stamp of zeros means that nothing could be read there. */
struct heading {
    struct file_identity linker;
    struct file_identity program;
    uint64_t record_hash;
};

static const struct file_stamp absent;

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

static char_vector start_list(const struct heading *heading)
{
    char_vector list = { 0 };
    EXTEND(&list, sizeof(uint64_t));
    memcpy(EXTEND(&list, sizeof *heading), heading, sizeof *heading);
    return list;
}

static void add_path(char_vector *list, const char *path, struct file_stamp stamp)
{
    memcpy(EXTEND(list, sizeof stamp), &stamp, sizeof stamp);
    append_string(list, path);
}

static void write_list(const struct cache *cache, char_vector list)
{
    store((uint8_t *)list.items, sizeof(uint64_t), false,
          hash_bytes(list.items + sizeof(uint64_t), list.count - sizeof(uint64_t)));
    write_whole_file(list_path(cache), list.items, list.count);
}

static bool is_unchanged(const char *path, struct file_stamp *stamp)
{
    struct stat status;
    if (memcmp(stamp, &absent, sizeof absent) == 0)
        return stat(path, &status) != 0 || S_ISDIR(status.st_mode) || access(path, R_OK) != 0;
    return file_matches_stamp(path, stamp);
}

static bool take_bytes(struct cursor *cursor, void *bytes, size_t size)
{
    const uint8_t *taken = cursor_skip(cursor, size);
    if (taken)
        memcpy(bytes, taken, size);
    return taken != NULL;
}

bool is_up_to_date(const struct cache *cache, uint64_t record_hash)
{
    const struct mapped_file *file = map_unlisted_file(list_path(cache));
    struct heading heading;
    if (!file || !make_heading(&heading, cache, record_hash))
        return false;
    struct cursor rest = cursor_over(file->bytes, file->size, false);
    uint64_t hash = cursor_number(&rest, sizeof hash);
    struct heading old_heading;
    if (hash != hash_bytes(rest.next, cursor_remaining(&rest))
        || !take_bytes(&rest, &old_heading, sizeof old_heading)
        || memcmp(&heading, &old_heading, sizeof heading) != 0)
        return false;

    char_vector list = start_list(&heading);
    for (struct file_stamp stamp; take_bytes(&rest, &stamp, sizeof stamp);) {
        const char *path = cursor_string(&rest);
        if (!is_unchanged(path, &stamp))
            return false;
        add_path(&list, path, stamp);
    }
    /* Files that have settled need not be hashed again. */
    if (memcmp(list.items + sizeof hash, file->bytes + sizeof hash, list.count - sizeof hash) != 0)
        write_list(cache, list);
    return true;
}

void forget_inputs(const struct cache *cache)
{
    if (unlink(list_path(cache)) != 0 && errno != ENOENT)
        fatal("cannot remove %s: %s", list_path(cache), strerror(errno));
}

/* A plugin compiles these from the other inputs, and removes them. */
static bool is_plugins_product(const char *path)
{
    return is_drivers_temporary(path) && access(path, F_OK) != 0;
}

void remember_inputs(const struct cache *cache, uint64_t record_hash, const struct options *options)
{
    struct heading heading;
    if (!make_heading(&heading, cache, record_hash))
        return;
    char_vector list = start_list(&heading);
    file_vector files = files_read();
    FOR_EACH(file, &files) {
        if (!(*file)->is_regular && !text_equals((*file)->path, "/dev/null"))
            return; /* A pipe may give other bytes each time. */
        if (!is_plugins_product((*file)->path))
            add_path(&list, (*file)->path, stamp_file(*file));
    }
    FOR_EACH(plugin, &options->plugins) {
        struct file_stamp stamp = absent;
        identify_file(plugin->path, &stamp.identity);
        add_path(&list, plugin->path, stamp);
    }
    string_vector paths = paths_found_absent();
    FOR_EACH(path, &paths)
        add_path(&list, *path, absent);
    write_list(cache, list);
}
