/* A file may be patched only if nobody else can see it change. An entry has up to two images, so that one of
 * them is usually free. Cargo, for one, deletes the output before each link, and hard-links it afterwards:
 *
 *     link    image0              image1
 *     1       written in full                         Cargo links to image0.
 *     2       still Cargo's       copied, patched     Cargo links to image1, and so lets go of image0.
 *     3       caught up, patched  still Cargo's       Cargo links to image0 again.
 *
 * The image that is not the current one, the spare, lacks only the pages that the last update wrote. So only
 * link 2 pays for a copy. A program that is still running when it is linked again goes the same way. A small
 * output has no spare, and is copied each time.
 *
 * An image is trusted if its change time is as we left it. But making or removing a hard link also sets that
 * time, and would hide an edit that restored the modification time. Nothing but the contents can tell those
 * apart, so other threads then read them while the update is worked out. */
#include "relink/incremental/update/old_output.h"

#include "base/jobserver.h"
#include "base/output_file.h"
#include "base/processors.h"
#include "base/resources.h"
#include "read/inputs.h"
#include "relink/incremental/refusal.h"
#include "relink/incremental/store/images.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <unistd.h>

enum {
    BYTES_WORTH_A_THREAD = 8 * MIB
};

static _Noreturn void refuse_changed_output(void)
{
    give_up("something else has changed the output");
}

static _Noreturn void refuse_failed_write(void)
{
    give_up("cannot write the output: %s", strerror(errno));
}

void open_old_state(struct old_output *old, const struct options *options, struct state *state)
{
    const char *path = output_path(&(struct inputs){ .options = options });
    const char *base = options->incremental.base;
    *old = (struct old_output){ options, state, path, .is_base = base && !is_same_place(base, path) };
    if (names_stream(path))
        give_up("the output is not a regular file");
    const char *obstacle = open_entry(&old->entry, options, old->is_base ? base : path);
    if (obstacle)
        give_up("%s", obstacle);
    load_state(state, &old->entry);
}

static bool seems_unwritten(const struct image_record *image, const struct image_record *recorded)
{
    return image->identity.size && is_same_but_for_ctime(&image->identity, &recorded->identity);
}

static bool is_at_path(const char *path, const struct image_record *image)
{
    struct stat status;
    return lstat(path, &status) == 0 && status.st_dev == image->identity.key.device
           && status.st_ino == image->identity.key.inode;
}

static nlink_t count_names(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? status.st_nlink : 0;
}

/* A write lease is granted only if nothing else has the file open or mapped. A stacked or remote file system
 * cannot know that. */
static bool take_write_lease(int descriptor)
{
    uint32_t type = file_system_of(descriptor);
    if (type != EXT4_SUPER_MAGIC && type != XFS_SUPER_MAGIC && type != BTRFS_SUPER_MAGIC
        && type != F2FS_SUPER_MAGIC && type != TMPFS_MAGIC)
        return false;
    signal(SIGIO, SIG_IGN); /* It would only say that someone is waiting for the lease to end. */
    return fcntl(descriptor, F_SETLEASE, F_WRLCK) == 0;
}

static void end_lease(int descriptor)
{
    fcntl(descriptor, F_SETLEASE, F_UNLCK);
}

/* Opens an image for writing and takes a lease on it, or returns -1 if it is not ours alone to patch. */
static int acquire_image(const struct old_output *old, uint32_t which)
{
    const struct image_record *recorded = &old->state->root.images[which];
    int descriptor =
        openat(old->entry.descriptor, image_files[which], O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return -1;
    struct image_record image = describe_image(descriptor);
    if (seems_unwritten(&image, recorded)
        && memcmp(&image.attributes, &recorded->attributes, sizeof image.attributes) == 0
        && count_names(descriptor) == (is_at_path(old->path, &image) ? 2 : 1) && take_write_lease(descriptor))
        return descriptor;
    close(descriptor);
    return -1;
}

static const uint64_t *recorded_digests(const struct old_output *old)
{
    return span_contents(&old->state->store, old->state->root.page_digests);
}

/* Gives the spare the pages that the last update wrote to the current image. */
static void catch_up(const struct old_output *old, int spare, int current, uint64_t size)
{
    enum {
        MOST_PAGES_AT_ONCE = 32
    };
    uint8_t buffer[MOST_PAGES_AT_ONCE * PAGE];
    const uint64_t *digests = recorded_digests(old);
    id_vector stale;
    LOAD_VECTOR(&old->state->store, old->state->root.stale_pages, &stale);
    if (ftruncate(spare, (off_t)size) != 0)
        refuse_failed_write();
    for (size_t next = 0, count; next < stale.count; next += count) {
        uint64_t first = stale.items[next];
        for (count = 1; count < MOST_PAGES_AT_ONCE && next + count < stale.count; count++) {
            if (stale.items[next + count] != first + count)
                break;
        }
        size_t length = MIN(count * PAGE, size - first * PAGE);
        memset(buffer + length, 0, count * PAGE - length);
        if (!read_at(current, first * PAGE, buffer, length))
            refuse_changed_output();
        for (size_t i = 0; i < count; i++) {
            if (digest_of_page(buffer + i * PAGE) != digests[first + i])
                refuse_changed_output();
        }
        if (!write_at(spare, first * PAGE, buffer, length))
            refuse_failed_write();
    }
}

static int open_current_image(const struct old_output *old)
{
    const struct link_record *root = &old->state->root;
    int descriptor = open_image(&old->entry, root->current_image);
    if (descriptor < 0)
        give_up("cannot open the old output in %s: %s", old->entry.path, strerror(errno));
    struct image_record image = describe_image(descriptor);
    if (!seems_unwritten(&image, &root->images[root->current_image]))
        refuse_changed_output();
    return descriptor;
}

/* The current image if it is free, or else the spare if that is, or else the current one, to be copied. */
static void choose_image(struct old_output *old)
{
    uint32_t current = old->image = old->state->root.current_image;
    old->descriptor = old->is_base ? -1 : acquire_image(old, current);
    if (old->descriptor >= 0)
        return;
    int spare = old->is_base || is_at_path(old->path, &old->state->root.images[!current])
                    ? -1
                    : acquire_image(old, !current);
    old->image = spare >= 0 ? !current : current;
    old->descriptor = spare >= 0 ? spare : open_current_image(old);
}

static unsigned count_helpers(const struct options *options, uint64_t size)
{
    if (!options->threads || size < BYTES_WORTH_A_THREAD)
        return 0;
    uint64_t useful = MIN(1 + size / BYTES_WORTH_A_THREAD, affordable_threads());
    unsigned threads = options->thread_count ? MIN(options->thread_count, useful)
                                             : take_job_tokens(MIN(available_processors(), useful));
    return threads - 1;
}

void open_old_image(struct old_output *old, struct patched_file *file)
{
    const struct link_record *root = &old->state->root;
    uint64_t size = root->images[root->current_image].identity.size;
    choose_image(old);
    old->as_opened = describe_image(old->descriptor);
    bool is_trusted = is_same_identity(&old->as_opened.identity, &root->images[old->image].identity);
    if (old->image != root->current_image) {
        int current = open_current_image(old);
        catch_up(old, old->descriptor, current, size);
        close(current);
        old->as_opened = describe_image(old->descriptor);
    }
    /* The link may yet open the file itself, as an input, and would then wait for its own lease. */
    end_lease(old->descriptor);
    if (!is_trusted)
        start_digesting(&old->check, old->descriptor, size, count_helpers(old->options, size));
    open_for_patching(file, old->descriptor, size);
}

static void confirm_contents(struct old_output *old)
{
    if (old->check.digests
        && (!finish_digesting(&old->check)
            || memcmp(old->check.digests, recorded_digests(old), old->state->root.page_digests.size) != 0))
        refuse_changed_output();
}

static void confirm_identity(const struct old_output *old)
{
    struct image_record image = describe_image(old->descriptor);
    if (!is_same_identity(&image.identity, &old->as_opened.identity))
        refuse_changed_output();
}

/* The image loses the output's name first, so that a kill cannot leave half a program there. */
static bool withdraw_image(const struct old_output *old)
{
    if ((fcntl(old->descriptor, F_GETFL) & O_ACCMODE) != O_RDWR || !take_write_lease(old->descriptor))
        return false;
    if (is_at_path(old->path, &old->as_opened))
        unlink(old->path);
    return count_names(old->descriptor) == 1;
}

static void write_patches(const struct patched_file *file, const numbered_page_vector *pages, int descriptor)
{
    if ((file->size != file->old_size && ftruncate(descriptor, (off_t)file->size) != 0)
        || !write_pages(descriptor, pages, file->size) || futimens(descriptor, NULL) != 0)
        refuse_failed_write();
    mark_last_write(descriptor);
}

static bool link_to_output(const struct entry *entry, uint32_t which, const char *path)
{
    struct stat status;
    /* Whoever made an empty file there may be waiting for it to be filled. */
    if (lstat(path, &status) == 0 && status.st_size == 0)
        return false;
    while (linkat(entry->descriptor, image_files[which], AT_FDCWD, path, 0) != 0) {
        if (errno != EEXIST || (unlink(path) != 0 && errno != ENOENT))
            return false;
    }
    return true;
}

/* Returns the image's record. */
static struct image_record publish_image(const struct entry *entry, uint32_t which, const char *path)
{
    bool is_linked = link_to_output(entry, which, path);
    int descriptor = open_image(entry, which);
    struct image_record image = describe_image(descriptor);
    if (!is_linked) {
        struct output_file *copy = output_file_create(path, 0, true);
        if (!copy_sparse_file(descriptor, copy->descriptor, image.identity.size))
            refuse_failed_write();
        output_file_commit(copy);
    }
    close(descriptor);
    return image;
}

/* Returns the pages to write. Zeros that are there already are left out, so that holes stay holes. */
static numbered_page_vector record_pages(const struct old_output *old, const struct patched_file *file)
{
    numbered_page_vector changed = changed_pages(file);
    numbered_page_vector pages = { 0 };
    struct state *state = old->state;
    VECTOR(uint64_t) digests;
    LOAD_VECTOR(&state->store, state->root.page_digests, &digests);
    size_t new_pages = divide_rounding_up(file->size, PAGE) - digests.count;
    EXTEND(&digests, new_pages);
    id_vector numbers = { 0 };
    RESERVE(&pages, changed.count);
    FOR_EACH(page, &changed) {
        bool was_empty = digests.items[page->number] == 0;
        digests.items[page->number] = digest_of_page(page->bytes);
        if (was_empty && digests.items[page->number] == 0)
            continue;
        state->root.usage.output += was_empty ? PAGE : 0;
        PUSH(&pages, *page);
        PUSH(&numbers, page->number);
    }
    SAVE_VECTOR(&state->store, &state->root.page_digests, &digests);
    SAVE_VECTOR(&state->store, &state->root.stale_pages, &numbers);
    return pages;
}

/* Makes `which` the current image and the output. Taking the output's name from the other image sets its
 * change time, which is no reason to distrust it. */
static void switch_to_image(const struct old_output *old, const struct entry *entry, uint32_t which,
                            bool keeps_spare)
{
    struct link_record *root = &old->state->root;
    struct image_record *spare = &root->images[!which];
    int descriptor = keeps_spare ? open_image(entry, !which) : -1;
    struct image_record before = describe_image(descriptor);
    root->current_image = which;
    root->images[which] = publish_image(entry, which, old->path);
    if (!keeps_spare) {
        unlinkat(entry->descriptor, image_files[!which], 0);
        *spare = (struct image_record){ 0 };
    } else if (is_same_identity(&before.identity, &spare->identity)) {
        spare->identity.changed = describe_image(descriptor).identity.changed;
    }
}

/* The full link has a check of its own, with a better message. */
static void refuse_to_replace_input(const char *path)
{
    struct file_identity identity;
    if (identify_file(path, &identity) && has_been_read(&identity))
        give_up("the output is also an input");
}

const char *commit_update(struct old_output *old, const struct patched_file *file)
{
    confirm_contents(old);
    confirm_identity(old);
    refuse_to_replace_input(old->path);
    numbered_page_vector pages = record_pages(old, file);
    check_usage(old->state);
    struct entry entry = old->entry;
    const char *obstacle = old->is_base ? create_entry(&entry, old->options, old->path) : NULL;
    if (obstacle)
        give_up("%s", obstacle);

    uint32_t current = old->state->root.current_image;
    bool is_copy = !withdraw_image(old);
    uint32_t which = is_copy ? !current : old->image;
    int descriptor =
        is_copy ? copy_to_image(&entry, which, old->descriptor, file->old_size, 0777) : old->descriptor;
    if (descriptor < 0)
        refuse_failed_write();
    if (is_copy && old->image == current)
        confirm_identity(old);
    write_patches(file, &pages, descriptor);
    /* A program that is open for writing cannot be run. */
    close_patched_file(file);
    if (close(descriptor) != 0)
        refuse_failed_write();

    switch_to_image(old, &entry, which, which != current && !old->is_base && is_worth_a_spare(old->state));
    save_state(old->state, &entry, !old->is_base);
    close_entry(&entry);
    if (old->is_base)
        close_entry(&old->entry);
    if (is_copy)
        trim_folder(old->options, old->path);
    return is_copy ? "a copy" : which == current ? "in place" : "the spare copy";
}
