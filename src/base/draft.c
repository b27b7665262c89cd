#include "base/draft.h"

#include "base/cleanup.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "base/numbers.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <unistd.h>

_Noreturn void fail_on(const struct output_file *file, const char *action)
{
    fatal("cannot %s %s: %s", action, file->path, strerror(errno));
}

_Noreturn void fail_for_lack_of_room(const struct output_file *file, uint64_t size)
{
    fatal("cannot write %s: %s\n  note: it would have %llu bytes", file->path, strerror(errno),
          (unsigned long long)size);
}

bool is_lack_of_room(int error)
{
    return error == ENOSPC || error == EDQUOT;
}

bool is_fixed_name(int error)
{
    return error == EACCES || error == EPERM || error == EROFS || error == EBUSY;
}

mode_t mode_of(const struct output_file *file)
{
    return file->is_executable ? 0777 : 0666;
}

bool open_named_draft(struct output_file *file)
{
    static atomic_uint attempt;
    const char *path;
    do {
        path = format_text("%s/.gild-%d-%u", directory_of(file->path), getpid(), attempt++);
        file->descriptor = open(path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode_of(file));
    } while (file->descriptor < 0 && errno == EEXIST);
    if (file->descriptor < 0)
        return false;
    file->temporary_path = path;
    remove_on_abandon(path);
    return true;
}

bool open_draft_beside_path(struct output_file *file)
{
    /* An unnamed file gets its name through /proc. */
    if (access("/proc/self/fd", X_OK) == 0)
        file->descriptor = open(directory_of(file->path), O_TMPFILE | O_RDWR | O_CLOEXEC, mode_of(file));
    return file->descriptor >= 0 || open_named_draft(file);
}

void open_draft_in_memory(struct output_file *file, enum delivery delivery, uint64_t size)
{
    struct sysinfo system;
    if (sysinfo(&system) == 0 && size / system.mem_unit > system.totalram)
        fatal("cannot write %s: it would have %llu bytes, and the output for a pipe, a device or a file that "
              "cannot be replaced must fit in memory",
              file->path, (unsigned long long)size);
    file->delivery = delivery;
    file->descriptor = memfd_create("gild output", MFD_CLOEXEC);
    if (file->descriptor < 0) {
        /* A sandbox may forbid memfd_create. */
        const char *directory = getenv("TMPDIR");
        char *path = format_text("%s/gild-XXXXXX", directory && *directory ? directory : P_tmpdir);
        file->descriptor = mkostemp(path, O_CLOEXEC);
        if (file->descriptor < 0 || unlink(path) != 0)
            fail_on(file, "make a temporary file for");
    }
    if (ftruncate(file->descriptor, (off_t)size) != 0)
        fail_on(file, "write");
}

void close_draft(struct output_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->temporary_path)
        unlink(file->temporary_path);
    file->descriptor = -1;
    file->temporary_path = NULL;
}

/* Some file systems report no size at all. We then assume that there is room. */
static bool has_room(const char *path, uint64_t size)
{
    struct statvfs disk;
    return statvfs(path, &disk) != 0 || !disk.f_blocks || !disk.f_frsize
           || size / disk.f_frsize <= disk.f_bfree;
}

bool has_room_instead_of(const char *path, const struct stat *old, uint64_t size)
{
    return has_room(path, size - MIN(size, (uint64_t)old->st_blocks * S_BLKSIZE));
}

/* A file system or a sandbox may refuse the call, and the writes may then still succeed. */
bool allocate_blocks(int descriptor, int mode, uint64_t size)
{
    return TEMP_FAILURE_RETRY(fallocate(descriptor, mode, 0, (off_t)size)) == 0 || !is_lack_of_room(errno);
}

bool reserve_space(const struct output_file *file, uint64_t size)
{
    if (size == 0)
        return true;
    /* fallocate would fill the disk before it failed. */
    if (!has_room(directory_of(file->path), size)) {
        errno = ENOSPC;
        return false;
    }
    /* On tmpfs, a gap in the output should cost no memory, and fallocate would allocate every page on one
     * thread. */
    bool in_memory = file_system_of(file->descriptor) == TMPFS_MAGIC;
    if (!in_memory && !allocate_blocks(file->descriptor, 0, size))
        return false;
    if (ftruncate(file->descriptor, (off_t)size) != 0)
        fail_on(file, "write");
    return true;
}

bool can_open_for_writing(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool removal_makes_room(const char *path, uint64_t size)
{
    struct stat old;
    if (lstat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_nlink != 1)
        return false;
    bool is_running = !can_open_for_writing(path) && errno == ETXTBSY;
    return !is_running && has_room_instead_of(path, &old, size);
}

void copy_range(const struct output_file *from, const struct output_file *to, uint64_t start, uint64_t end)
{
    char buffer[COPIED_AT_ONCE];
    for (uint64_t offset = start; offset < end; offset += sizeof buffer) {
        size_t size = MIN(sizeof buffer, end - offset);
        output_file_read(from, offset, buffer, size);
        output_file_write(to, offset, buffer, size);
    }
}
