#include "relink/incremental/store/images.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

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
    store_replace(&state->store, &state->root.page_digests, digests,
                  divide_rounding_up(found.size, PAGE) * sizeof *digests);
    return NULL;
}
