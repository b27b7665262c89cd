/* Lists the search directories, and maps each file name to the directories that have it. */
#include "read/directory_index.h"

#include "base/arena.h"
#include "base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>

/* Names are compared in lower case, because some file systems ignore case. A false match only costs one
 * failed open. */
static const char *in_lower_case(const char *name)
{
    char *lower = copy_or_null(name);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}

static void add_holder(struct directory_index *index, const char *name, uint32_t place)
{
    void **slot = string_map_slot(&index->holders, in_lower_case(name), strlen(name));
    id_vector *holders = *slot = *slot ? *slot : NEW(id_vector);
    PUSH(holders, place);
}

/* Returns false if the listing may be incomplete. */
static bool list_directory(struct directory_index *index, uint32_t place)
{
    /* The search turns an empty directory name into "/", so do the same here. */
    DIR *directory = opendir(join_texts(index->directories.items[place], "/"));
    if (!directory)
        return errno == ENOENT || errno == ENOTDIR;
    const struct dirent *entry;
    for (errno = 0; (entry = readdir(directory)); errno = 0)
        add_holder(index, entry->d_name, place);
    bool is_complete = errno == 0;
    closedir(directory);
    return is_complete;
}

const struct directory_index *index_directories(string_vector directories)
{
    struct directory_index *index = NEW(struct directory_index);
    struct string_map seen = { 0 };
    FOR_EACH(directory, &directories) {
        void **known = string_map_slot(&seen, *directory, strlen(*directory));
        if (!*known)
            PUSH(&index->directories, *directory);
        *known = index;
    }
    for (uint32_t place = 0; place < index->directories.count; place++) {
        if (!list_directory(index, place))
            PUSH(&index->unlisted, place);
    }
    return index;
}

/* Binary search for the first place at or after `start`, or SIZE_MAX. `places` is sorted. */
static size_t first_place_from(const id_vector *places, size_t start)
{
    size_t low = 0;
    for (size_t high = places->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (places->items[middle] < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < places->count ? places->items[low] : SIZE_MAX;
}

size_t next_possible_holder(const struct directory_index *index, const char *name, size_t start)
{
    const char *first_part = in_lower_case(name); /* -l:sub/libx.a is in a directory that holds "sub". */
    size_t length = strcspn(name, "/");
    if (length == 0)
        return start;
    const id_vector *holders = string_map_find(&index->holders, first_part, length);
    size_t next = MIN(first_place_from(&index->unlisted, start), index->directories.count);
    return holders ? MIN(next, first_place_from(holders, start)) : next;
}
