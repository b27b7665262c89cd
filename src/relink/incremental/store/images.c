#include "relink/incremental/store/images.h"

#include "base/text.h"
#include "relink/incremental/refusal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

enum {
    /* Of the first output. That is a little larger than a plain one, even without its holes. */
    USAGE_LIMIT_PERCENT = 190,
    /* An output may start near the limit or beyond it, and should get updates all the same. */
    LEAST_GROWTH = 2 * MIB,
    LEAST_GROWTH_PERCENT = 10,
    SIZE_WORTH_A_SPARE = 8 * MIB,
};

void mark_last_write(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return;
    struct timespec times[2] = { { .tv_nsec = UTIME_OMIT }, status.st_mtim };
    times[1].tv_nsec += times[1].tv_nsec < 999999999 ? 1 : -1;
    futimens(descriptor, times);
}

struct image_record describe_image(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return (struct image_record){ 0 };
    return (struct image_record){
        .identity = identity_from_status(&status),
        .attributes = { status.st_mode, status.st_uid, status.st_gid, flistxattr(descriptor, NULL, 0) },
    };
}

int open_image(const struct entry *entry, uint32_t which)
{
    return openat(entry->descriptor, image_files[which], O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

int copy_to_image(const struct entry *entry, uint32_t which, int from, uint64_t size, mode_t mode)
{
    unlinkat(entry->descriptor, image_files[which], 0);
    int image = openat(entry->descriptor, image_files[which], O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return image >= 0 && copy_sparse_file(from, image, size) ? image : -1;
}

/* Returns the image's descriptor, or -1 with errno set. */
static int link_or_copy_output(const struct entry *entry, const char *output, int descriptor)
{
    unlinkat(entry->descriptor, image_files[0], 0);
    unlinkat(entry->descriptor, image_files[1], 0);
    struct image_record written = describe_image(descriptor);
    if (linkat(AT_FDCWD, output, entry->descriptor, image_files[0], 0) == 0) {
        int image = open_image(entry, 0);
        struct image_record linked = describe_image(image);
        if (is_same_inode(&linked.identity, &written.identity))
            return image;
    }
    return copy_to_image(entry, 0, descriptor, written.identity.size, written.attributes.mode & 0777);
}

static uint64_t size_of_objects(const struct state *state)
{
    uint64_t size = 0;
    FOR_EACH(object, &state->objects)
        size += object->size;
    return size;
}

static void record_usage(struct state *state, const uint64_t *digests, size_t page_count)
{
    uint64_t size = 0;
    for (size_t i = 0; i < page_count; i++)
        size += digests[i] ? PAGE : 0;
    state->root.usage = (struct usage_record){ size_of_objects(state), size, size };
}

void check_usage(const struct state *state)
{
    const struct usage_record *usage = &state->root.usage;
    uint64_t first = usage->first_output + state->root.first_size;
    uint64_t limit = MAX(usage->first_output * USAGE_LIMIT_PERCENT / 100,
                         first + MAX(LEAST_GROWTH, first * LEAST_GROWTH_PERCENT / 100));
    /* A plain output would have grown too, by about as much as the objects. */
    uint64_t growth = MAX(size_of_objects(state), usage->first_objects) - usage->first_objects;
    if (usage->output + state->store.end > limit + 2 * growth)
        give_up("updates have made the output and its state take too much disk space");
}

bool is_worth_a_spare(const struct state *state)
{
    return state->root.usage.first_output >= SIZE_WORTH_A_SPARE;
}

const char *keep_first_image(struct state *state, const struct entry *entry, const char *output,
                             struct file_key written, const struct written_pages *pages)
{
    int descriptor = open(output, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct file_identity found = describe_image(descriptor).identity;
    if (!is_same_inode(&found, &(struct file_identity){ .key = written }) || found.size != pages->file_size)
        return "something else has replaced the output";
    int image = link_or_copy_output(entry, output, descriptor);
    if (image < 0)
        return format_text("cannot copy the output to %s: %s", entry->path, strerror(errno));
    mark_last_write(image);
    state->root.images[0] = describe_image(image);

    const uint64_t *digests = complete_digests(pages, image);
    close(image);
    close(descriptor);
    if (!digests)
        return "the output cannot be read back";
    size_t page_count = divide_rounding_up(found.size, PAGE);
    store_replace(&state->store, &state->root.page_digests, digests, page_count * sizeof *digests);
    record_usage(state, digests, page_count);
    return NULL;
}
