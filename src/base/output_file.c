#include "base/output_file.h"

#include "base/arena.h"
#include "base/cleanup.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "base/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MAX_LINKS_FOLLOWED = 40
};

static _Noreturn void fail(const struct output_file *file, const char *action)
{
    fatal("cannot %s %s: %s", action, file->path, strerror(errno));
}

bool names_descriptor(const char *path)
{
    return fnmatch("/proc/*/fd/*", path, FNM_PATHNAME) == 0 || fnmatch("/dev/fd/*", path, FNM_PATHNAME) == 0
           || fnmatch("/dev/std*", path, FNM_PATHNAME) == 0;
}

/* The name of a descriptor that the path is, or leads to by symbolic links; else NULL. */
static const char *descriptor_behind(const char *path)
{
    for (unsigned followed = 0; !names_descriptor(path); followed++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0 || followed == MAX_LINKS_FOLLOWED)
            return NULL;
        path = target[0] == '/' ? copy_text(target, length)
                                : format_text("%s/%.*s", directory_of(path), (int)length, target);
    }
    return path;
}

bool names_stream(const char *path)
{
    struct stat status;
    return (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) || descriptor_behind(path);
}

int standard_stream_at(const char *path)
{
    static const struct {
        const char *name;
        int descriptor;
    } streams[] = {
        { "/dev/stdout", STDOUT_FILENO },     { "/dev/fd/1", STDOUT_FILENO },
        { "/proc/self/fd/1", STDOUT_FILENO }, { "/dev/stderr", STDERR_FILENO },
        { "/dev/fd/2", STDERR_FILENO },       { "/proc/self/fd/2", STDERR_FILENO },
    };
    const char *name = descriptor_behind(path);
    for (size_t i = 0; name && i < ARRAY_LENGTH(streams); i++) {
        if (text_equals(name, streams[i].name))
            return streams[i].descriptor;
    }
    return -1;
}

/* Opening a standard stream anew would empty the log that it goes to, and fails for a socket. */
static int open_device(const char *path)
{
    int standard = standard_stream_at(path);
    struct stat status;
    if (standard >= 0 && fstat(standard, &status) == 0
        && (S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode)))
        return fcntl(standard, F_DUPFD_CLOEXEC, 0);
    return open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
}

static void open_stream(struct output_file *file)
{
    file->stream = open_device(file->path);
    if (file->stream < 0)
        fail(file, "open");
    file->descriptor = memfd_create("gild output", MFD_CLOEXEC);
}

static void open_beside_path(struct output_file *file, mode_t mode)
{
    const char *directory = directory_of(file->path);
    /* An unnamed file gets its name through /proc. */
    if (access("/proc/self/fd", X_OK) == 0) {
        file->descriptor = open(directory, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
        if (file->descriptor >= 0)
            return;
    }
    static atomic_uint attempt;
    do {
        file->temporary_path = format_text("%s/.gild-%d-%u", directory, getpid(), attempt++);
        file->descriptor = open(file->temporary_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    } while (file->descriptor < 0 && errno == EEXIST);
    if (file->descriptor >= 0)
        remove_on_abandon(file->temporary_path);
}

/* fallocate would fill the disk before it failed. A file system may report no size at all. */
static void check_free_space(const struct output_file *file, uint64_t size)
{
    if (file->stream >= 0 && size / getpagesize() > (uint64_t)sysconf(_SC_PHYS_PAGES))
        fatal("cannot write %s: it would have %llu bytes, and the output for a pipe or device must fit in "
              "memory",
              file->path, (unsigned long long)size);
    struct statvfs disk;
    if (fstatvfs(file->descriptor, &disk) == 0 && disk.f_blocks && disk.f_frsize
        && size / disk.f_frsize > disk.f_bfree)
        fatal("cannot write %s: %s\n  note: it would have %llu bytes", file->path, strerror(ENOSPC),
              (unsigned long long)size);
}

static void reserve_space(const struct output_file *file, uint64_t size)
{
    check_free_space(file, size);
    /* There a gap should cost nothing, and reserving would have one thread allocate every page. */
    bool in_memory = file->stream >= 0 || file_system_of(file->descriptor) == TMPFS_MAGIC;
    if (!in_memory && TEMP_FAILURE_RETRY(fallocate(file->descriptor, 0, 0, (off_t)size)) == 0)
        return;
    if ((!in_memory && errno != EOPNOTSUPP) || ftruncate(file->descriptor, (off_t)size) != 0)
        fail(file, "write");
}

struct output_file *output_file_create(const char *path, uint64_t expected_size, bool executable)
{
    struct output_file *file = NEW(struct output_file);
    *file = (struct output_file){ .path = path, .stream = -1 };
    if (names_stream(path))
        open_stream(file);
    else
        open_beside_path(file, executable ? 0777 : 0666);
    if (file->descriptor < 0)
        fail(file, "create");
    if (expected_size)
        reserve_space(file, expected_size);
    return file;
}

void output_file_write(const struct output_file *file, uint64_t offset, const void *bytes, size_t size)
{
    uint64_t start = trace_clock();
    for (size_t done = 0; done < size;) {
        const char *rest = (const char *)bytes + done;
        ssize_t count =
            TEMP_FAILURE_RETRY(pwrite(file->descriptor, rest, size - done, (off_t)(offset + done)));
        if (count < 0)
            fail(file, "write");
        done += count;
    }
    trace_span("pwrite", start);
}

bool output_file_prepare(const struct output_file *file, uint64_t offset)
{
    /* These know that reserved space holds zeros, and read nothing from a disk or server. */
    uint32_t type = file_system_of(file->descriptor);
    if (type != EXT4_SUPER_MAGIC && type != XFS_SUPER_MAGIC)
        return false;
    uint64_t start = offset - offset % HUGE_PAGE;
    void *page = mmap(NULL, HUGE_PAGE, PROT_READ, MAP_SHARED, file->descriptor, (off_t)start);
    if (page == MAP_FAILED)
        return false;
    madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
    madvise(page, HUGE_PAGE, MADV_RANDOM);
    bool is_ready = madvise(page, 1, MADV_POPULATE_READ) == 0;
    munmap(page, HUGE_PAGE);
    return is_ready;
}

void output_file_read(const struct output_file *file, uint64_t offset, void *bytes, size_t size)
{
    if (TEMP_FAILURE_RETRY(pread(file->descriptor, bytes, size, (off_t)offset)) != (ssize_t)size)
        fail(file, "read back");
}

static void copy_to_stream(const struct output_file *file)
{
    char buffer[64 * KIB];
    ssize_t size;
    while ((size = TEMP_FAILURE_RETRY(read(file->descriptor, buffer, sizeof buffer))) > 0) {
        for (ssize_t done = 0; done < size;) {
            ssize_t count = TEMP_FAILURE_RETRY(write(file->stream, buffer + done, size - done));
            if (count < 0)
                fail(file, "write");
            done += count;
        }
    }
    if (size < 0 || close(file->stream) != 0)
        fail(file, "write");
}

/* Linking under a temporary name and renaming would leave that name behind on SIGKILL. Removing the
 * old file first leaves nothing, which is what a build expects of a link that did not finish. */
static void give_name(const struct output_file *file)
{
    const char *unnamed = format_text("/proc/self/fd/%d", file->descriptor);
    while (linkat(AT_FDCWD, unnamed, AT_FDCWD, file->path, AT_SYMLINK_FOLLOW) != 0) {
        if (errno != EEXIST)
            fail(file, "create");
        /* Held open until exit, so that nobody waits here while its pages are freed. */
        open(file->path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
        if (unlink(file->path) != 0 && errno != ENOENT)
            fail(file, "replace");
    }
}

struct file_key output_file_commit(struct output_file *file)
{
    struct stat status = { 0 };
    if (file->stream < 0)
        fstat(file->descriptor, &status);
    if (file->stream >= 0)
        copy_to_stream(file);
    else if (!file->temporary_path)
        give_name(file);
    if (close(file->descriptor) != 0)
        fail(file, "write");
    if (file->temporary_path && rename(file->temporary_path, file->path) != 0)
        fail(file, "replace");
    return identity_from_status(&status).key;
}

void output_file_discard(struct output_file *file)
{
    close(file->descriptor);
    if (file->stream >= 0)
        close(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
}

void check_can_create(const char *path)
{
    if (!names_stream(path))
        output_file_discard(output_file_create(path, 0, false));
}

void write_whole_file(const char *path, const void *bytes, size_t size)
{
    struct output_file *file = output_file_create(path, 0, false);
    output_file_write(file, 0, bytes, size);
    output_file_commit(file);
}

bool is_same_place(const char *left, const char *right)
{
    struct stat left_directory;
    struct stat right_directory;
    if (stat(directory_of(left), &left_directory) != 0 || stat(directory_of(right), &right_directory) != 0)
        return false;
    return left_directory.st_dev == right_directory.st_dev && left_directory.st_ino == right_directory.st_ino
           && text_equals(file_name_of(left), file_name_of(right));
}
