#include "base/delivery.h"

#include "base/arena.h"
#include "base/cleanup.h"
#include "base/diagnostics.h"
#include "base/draft.h"
#include "base/host.h"
#include "base/mapped_file.h"
#include "base/quick_exit.h"
#include "base/resources.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void copy_to_stream(const struct output_file *file)
{
    char buffer[COPIED_AT_ONCE];
    ssize_t size;
    while ((size = TEMP_FAILURE_RETRY(read(file->descriptor, buffer, sizeof buffer))) > 0) {
        for (ssize_t done = 0; done < size;) {
            ssize_t count = TEMP_FAILURE_RETRY(write(file->stream, buffer + done, size - done));
            if (count < 0)
                fail_on(file, "write");
            done += count;
        }
    }
    if (size < 0 || close(file->stream) != 0)
        fail_on(file, "write");
}

static uint64_t size_of_draft(const struct output_file *file)
{
    struct stat status;
    if (fstat(file->descriptor, &status) != 0)
        fail_on(file, "read back");
    return status.st_size;
}

/* Some file systems report a lost write only when a descriptor is closed. Closing a duplicate finds that out
 * and keeps the file open. */
static void confirm_writes(const struct output_file *file)
{
    int duplicate = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    if (duplicate >= 0 && close(duplicate) != 0)
        fail_on(file, "write");
}

static struct file_key key_of(int descriptor)
{
    struct stat status = { 0 };
    fstat(descriptor, &status);
    return identity_from_status(&status).key;
}

/* Lets whoever may read the file also run it, as far as the umask allows. This fails unless we own it. */
static void allow_execution(int descriptor, mode_t mode)
{
    fchmod(descriptor, (mode & 0777) | ((mode & 0444) >> 2 & ~current_umask()));
}

/* Overwriting a file in place changes it under all its names, and one of those may be an input. */
static void refuse_to_overwrite_input(const char *path, const struct stat *old)
{
    struct file_identity identity = identity_from_status(old);
    if (has_been_read(&identity) && (old->st_nlink > 1 || !text_equals(follow_links(path), path)))
        fatal("%s cannot be replaced, and is also an input, which would be lost", path);
}

static void empty_unless_finished(const void *context)
{
    const struct output_file *target = context;
    if (target->descriptor >= 0 && ftruncate(target->descriptor, 0) != 0)
        unlink(target->path);
}

/* Overwrites the old file, but only once there is room for the new contents. The ELF header is copied last,
 * so that even SIGKILL cannot leave a partial file that looks valid. */
static struct file_key write_in_place(struct output_file *file)
{
    uint64_t size = size_of_draft(file);
    struct output_file *target = NEW(struct output_file);
    target->path = file->path;
    target->descriptor = open(file->path, O_WRONLY | O_CREAT | O_CLOEXEC, mode_of(file));
    struct stat old;
    if (target->descriptor < 0 || fstat(target->descriptor, &old) != 0)
        fail_on(file, "replace or overwrite");
    refuse_to_overwrite_input(file->path, &old);
    bool fits = has_room_instead_of(file->path, &old, size);
    errno = ENOSPC;
    if (!fits || !allocate_blocks(target->descriptor, FALLOC_FL_KEEP_SIZE, size))
        fail_for_lack_of_room(file, size);

    on_abandon(empty_unless_finished, target);
    static const char blank[64];
    uint64_t head = MIN(size, sizeof blank);
    output_file_write(target, 0, blank, head);
    copy_range(file, target, head, size);
    if (ftruncate(target->descriptor, (off_t)size) != 0)
        fail_on(file, "write");
    copy_range(file, target, 0, head);
    confirm_writes(target);
    if (file->is_executable)
        allow_execution(target->descriptor, old.st_mode);
    int descriptor = target->descriptor;
    target->descriptor = -1;
    if (close(descriptor) != 0)
        fail_on(file, "write");
    close_draft(file);
    return identity_from_status(&old).key;
}

/* Copies the draft into a new one, which `open_new` makes beside the path. */
static void move_draft(struct output_file *file, bool (*open_new)(struct output_file *file))
{
    uint64_t size = size_of_draft(file);
    struct output_file old = *file;
    file->descriptor = -1;
    if (!open_new(file) || !reserve_space(file, size))
        fail_on(file, "create");
    copy_range(&old, file, 0, size);
    close_draft(&old);
}

static struct file_key rename_draft(struct output_file *file)
{
    struct file_key key = key_of(file->descriptor);
    if (close(file->descriptor) != 0)
        fail_on(file, "write");
    if (rename(file->temporary_path, file->path) == 0)
        return key;
    if (!is_fixed_name(errno) && errno != ENOSYS)
        fail_on(file, "replace");
    file->descriptor = open(file->temporary_path, O_RDONLY | O_CLOEXEC);
    return write_in_place(file);
}

/* Gives an unnamed draft its name. Linking it under a temporary name and renaming that would leave the
 * temporary name behind on SIGKILL. So we remove the old file first: a kill then leaves no file, which is
 * what a build expects of a link that did not finish. */
static struct file_key name_draft(struct output_file *file)
{
    if (file->temporary_path)
        return rename_draft(file);
    confirm_writes(file);
    const char *unnamed = format_text("/proc/self/fd/%d", file->descriptor);
    while (linkat(AT_FDCWD, unnamed, AT_FDCWD, file->path, AT_SYMLINK_FOLLOW) != 0) {
        if (errno != EEXIST) {
            move_draft(file, open_named_draft);
            return rename_draft(file);
        }
        release_at_exit(file->path);
        if (unlink(file->path) != 0 && errno != ENOENT)
            return write_in_place(file);
    }
    struct file_key key = key_of(file->descriptor);
    if (close(file->descriptor) != 0) {
        remove_on_abandon(file->path);
        fail_on(file, "write");
    }
    return key;
}

static struct file_key succeed_old_file(struct output_file *file)
{
    uint64_t size = size_of_draft(file);
    if (!removal_makes_room(file->path, size)) {
        errno = ENOSPC;
        fail_for_lack_of_room(file, size);
    }
    if (unlink(file->path) != 0 && errno != ENOENT)
        return write_in_place(file);
    move_draft(file, open_draft_beside_path);
    return name_draft(file);
}

struct file_key deliver_draft(struct output_file *file)
{
    switch (file->delivery) {
    case DELIVER_BY_NAMING:
        return name_draft(file);
    case DELIVER_IN_PLACE:
        return write_in_place(file);
    case DELIVER_AFTER_REMOVAL:
        return succeed_old_file(file);
    case DELIVER_TO_STREAM:
        copy_to_stream(file);
        close_draft(file);
    }
    return (struct file_key){ 0 };
}
