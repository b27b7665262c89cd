#include "relink/incremental/update/patched_file.h"

#include "base/arena.h"
#include "base/cleanup.h"
#include "base/output_file.h"
#include "base/sort.h"
#include "base/text.h"
#include "relink/incremental/refusal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

static const uint8_t zero_page[PAGE];

static struct stat check_identity(const struct patched_file *file)
{
    struct stat status = { 0 };
    fstat(file->descriptor, &status);
    struct file_identity identity = identity_from_status(&status);
    if (!is_same_identity(&identity, &file->identity))
        give_up("something else has changed the output");
    return status;
}

void open_for_patching(struct patched_file *file, const char *path, const struct file_identity *identity)
{
    const int flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    *file = (struct patched_file){ .path = path,
                                   .descriptor = open(path, O_RDWR | flags),
                                   .identity = *identity };
    if (file->descriptor < 0)
        file->descriptor = open(path, O_RDONLY | flags); /* It may be running. */
    if (file->descriptor < 0)
        give_up("cannot open the old output: %s", strerror(errno));
    check_identity(file);
    file->bytes = mmap(NULL, identity->size, PROT_READ, MAP_SHARED, file->descriptor, 0);
    if (file->bytes == MAP_FAILED)
        give_up("cannot map the old output: %s", strerror(errno));
    madvise((void *)file->bytes, identity->size, MADV_RANDOM); /* Reading ahead would fill in the slack. */
    file->pages = NEW_ARRAY(uint8_t *, identity->size / PAGE + 1);
}

static const uint8_t *current_bytes(const struct patched_file *file, uint64_t offset)
{
    const uint8_t *page = file->pages[offset / PAGE];
    return page ? page + offset % PAGE : file->bytes + offset;
}

static void patch(struct patched_file *file, uint64_t offset, const void *bytes, size_t size, bool compares)
{
    if (!range_fits(offset, size, file->identity.size))
        give_up("the state does not fit the output");
    FOR_EACH_PART_OF_PAGE(part, offset, size) {
        const uint8_t *wanted = bytes ? (const uint8_t *)bytes + part.done : zero_page;
        if (compares && memcmp(current_bytes(file, part.offset), wanted, part.size) == 0)
            continue;
        size_t number = part.offset / PAGE;
        if (!file->pages[number]) {
            file->pages[number] =
                part.size == PAGE ? allocate(PAGE) : copy_of(file->bytes + number * PAGE, PAGE);
            PUSH(&file->changed, number);
        }
        memcpy(file->pages[number] + part.offset % PAGE, wanted, part.size);
    }
}

void patch_bytes(struct patched_file *file, uint64_t offset, const void *bytes, size_t size)
{
    patch(file, offset, bytes, size, true);
}

void patch_slack(struct patched_file *file, uint64_t offset, const void *bytes, size_t size)
{
    patch(file, offset, bytes, size, false);
}

void read_patched(const struct patched_file *file, uint64_t offset, void *bytes, size_t size)
{
    FOR_EACH_PART_OF_PAGE(part, offset, size)
        memcpy((uint8_t *)bytes + part.done, current_bytes(file, part.offset), part.size);
}

void forget_patches(struct patched_file *file)
{
    while (file->changed.count)
        file->pages[file->changed.items[--file->changed.count]] = NULL;
}

numbered_page_vector changed_pages(const struct patched_file *file)
{
    struct keyed *order = NEW_ARRAY(struct keyed, file->changed.count);
    for (size_t i = 0; i < file->changed.count; i++)
        order[i].key = file->changed.items[i];
    order = sort_by_key(order, file->changed.count);
    numbered_page_vector pages = { 0 };
    for (size_t i = 0; i < file->changed.count; i++)
        PUSH(&pages, (struct numbered_page){ order[i].key, file->pages[order[i].key] });
    return pages;
}

/* A write lease is granted only if no other process has the file open or mapped. A stacked or remote file
 * system cannot know that. */
static bool take_write_lease(const struct patched_file *file)
{
    if (check_identity(file).st_nlink != 1 || (fcntl(file->descriptor, F_GETFL) & O_ACCMODE) != O_RDWR)
        return false;
    uint32_t type = file_system_of(file->descriptor);
    if (type != EXT4_SUPER_MAGIC && type != XFS_SUPER_MAGIC && type != BTRFS_SUPER_MAGIC
        && type != F2FS_SUPER_MAGIC && type != TMPFS_MAGIC)
        return false;
    signal(SIGIO, SIG_IGN); /* It would only say that someone is waiting for the lease to end. */
    return fcntl(file->descriptor, F_SETLEASE, F_WRLCK) == 0;
}

const char *name_while_patched(const char *path)
{
    return format_text("%s/.%s.gild-patch", directory_of(path), file_name_of(path));
}

static void write_changes(const struct patched_file *file, int descriptor)
{
    numbered_page_vector pages = changed_pages(file);
    if (!write_pages(descriptor, &pages, file->identity.size) || futimens(descriptor, NULL) != 0)
        give_up("cannot write the output: %s", strerror(errno));
}

/* A program that is open for writing cannot be run. */
static bool close_output(const struct patched_file *file)
{
    munmap((void *)file->bytes, file->identity.size);
    return close(file->descriptor) == 0;
}

/* The file has another name while it is written, so that a kill cannot leave half a program at the output
 * path. */
static void commit_in_place(const struct patched_file *file)
{
    const char *hidden = name_while_patched(file->path);
    remove_on_abandon(hidden);
    struct file_identity moved;
    if (rename(file->path, hidden) != 0 || !identify_file(hidden, &moved)
        || !is_same_inode(&moved, &file->identity))
        give_up("the output cannot be moved aside");
    write_changes(file, file->descriptor);
    if (!close_output(file) || rename(hidden, file->path) != 0)
        give_up("cannot write the output: %s", strerror(errno));
}

static struct file_key commit_to_copy(const struct patched_file *file, const char *path)
{
    struct output_file *copy = output_file_create(path, file->identity.size, true);
    if (copy->stream >= 0)
        give_up("the output is not a regular file");
    for (off_t done = 0; (uint64_t)done < file->identity.size;) {
        if (TEMP_FAILURE_RETRY(
                sendfile(copy->descriptor, file->descriptor, &done, file->identity.size - done))
            <= 0)
            give_up("cannot copy the old output: %s", strerror(errno));
    }
    check_identity(file);
    write_changes(file, copy->descriptor);
    close_output(file);
    return output_file_commit(copy);
}

struct file_key commit_patches(struct patched_file *file, const char *path)
{
    if (!is_same_place(path, file->path) || !take_write_lease(file))
        return commit_to_copy(file, path);
    commit_in_place(file);
    return file->identity.key;
}
