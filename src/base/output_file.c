#include "base/output_file.h"

#include "base/arena.h"
#include "base/delivery.h"
#include "base/diagnostics.h"
#include "base/draft.h"
#include "base/host.h"
#include "base/resources.h"
#include "base/text.h"
#include "base/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <unistd.h>

/* Opening a standard stream again would truncate the log file that it goes to, and fails for a socket. */
static int open_device(const char *path)
{
    int standard = standard_stream_at(path);
    struct stat status;
    if (standard >= 0 && fstat(standard, &status) == 0
        && (S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode)))
        return fcntl(standard, F_DUPFD_CLOEXEC, 0);
    return open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
}

/* A caller that made an empty file, as with mkstemp, may have chosen its mode and may still have it open.
 * Such a file is filled instead of replaced. */
static bool waits_to_be_filled(const char *path, const struct stat *old)
{
    return old->st_size == 0 && old->st_nlink == 1 && (old->st_uid == geteuid() || geteuid() == 0)
           && can_open_for_writing(path);
}

static void open_draft(struct output_file *file, uint64_t size)
{
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists && waits_to_be_filled(file->path, &old)) {
        open_draft_in_memory(file, DELIVER_IN_PLACE, size);
        return;
    }
    if (open_draft_beside_path(file) && reserve_space(file, size))
        return;
    int cause = errno;
    close_draft(file);
    if (exists && is_fixed_name(cause)) {
        if (!can_open_for_writing(file->path))
            fail_on(file, "replace or overwrite");
        open_draft_in_memory(file, DELIVER_IN_PLACE, size);
    } else if (is_lack_of_room(cause) && removal_makes_room(file->path, size)) {
        open_draft_in_memory(file, DELIVER_AFTER_REMOVAL, size);
    } else {
        errno = cause;
        if (is_lack_of_room(cause) && size)
            fail_for_lack_of_room(file, size);
        fail_on(file, "create");
    }
}

struct output_file *output_file_create(const char *path, uint64_t expected_size, bool executable)
{
    struct output_file *file = NEW(struct output_file);
    *file = (struct output_file){ .path = path, .is_executable = executable, .descriptor = -1, .stream = -1 };
    if (!names_stream(path)) {
        open_draft(file, expected_size);
        return file;
    }
    file->stream = open_device(path);
    if (file->stream < 0)
        fail_on(file, "open");
    open_draft_in_memory(file, DELIVER_TO_STREAM, expected_size);
    return file;
}

struct output_file *report_file_create(const char *path)
{
    /* The kernel refuses to follow a loop, or a stranger's link in /tmp, and so do we. */
    struct stat status;
    if (stat(path, &status) != 0 && errno != ENOENT)
        fatal("cannot create %s: %s", path, strerror(errno));
    return output_file_create(follow_links(path), 0, false);
}

static bool try_to_write(const struct output_file *file, uint64_t offset, const void *bytes, size_t size)
{
    uint64_t start = trace_clock();
    for (size_t done = 0; done < size;) {
        const char *rest = (const char *)bytes + done;
        ssize_t count =
            TEMP_FAILURE_RETRY(pwrite(file->descriptor, rest, size - done, (off_t)(offset + done)));
        if (count < 0)
            return false;
        done += count;
    }
    trace_span("pwrite", start);
    return true;
}

void output_file_write(const struct output_file *file, uint64_t offset, const void *bytes, size_t size)
{
    if (!try_to_write(file, offset, bytes, size))
        fail_on(file, "write");
}

/* A report's size is not known in advance, so only a failed write shows that the disk cannot hold both it and
 * the old report. The draft then moves to memory. */
void report_file_append(struct output_file *file, uint64_t offset, const void *bytes, size_t size)
{
    if (try_to_write(file, offset, bytes, size))
        return;
    if (!is_lack_of_room(errno) || file->delivery != DELIVER_BY_NAMING)
        fail_on(file, "write");
    struct output_file on_disk = *file;
    file->temporary_path = NULL;
    open_draft_in_memory(file, DELIVER_AFTER_REMOVAL, 0);
    copy_range(&on_disk, file, 0, offset);
    close_draft(&on_disk);
    output_file_write(file, offset, bytes, size);
}

static uint8_t *map_huge_pages(const struct output_file *file, uint64_t offset, uint64_t size, int protection)
{
    /* These file systems know that reserved space holds zeros, and do not read it from a disk or server. */
    uint32_t type = file_system_of(file->descriptor);
    if ((type != EXT4_SUPER_MAGIC && type != XFS_SUPER_MAGIC) || !wants_huge_pages() || size > PTRDIFF_MAX)
        return NULL;
    void *pages = mmap(NULL, size, protection, MAP_SHARED, file->descriptor, (off_t)offset);
    if (pages == MAP_FAILED)
        return NULL;
    madvise(pages, size, MADV_HUGEPAGE);
    madvise(pages, size, MADV_RANDOM); /* Or the kernel would read ahead, into another thread's page. */
    return pages;
}

bool output_file_prepare(const struct output_file *file, uint64_t offset)
{
    uint8_t *page = map_huge_pages(file, offset - offset % HUGE_PAGE, HUGE_PAGE, PROT_READ);
    if (!page)
        return false;
    bool is_ready = madvise(page, 1, MADV_POPULATE_READ) == 0;
    output_file_unmap(page, HUGE_PAGE);
    return is_ready;
}

uint8_t *output_file_map(const struct output_file *file, uint64_t size)
{
    return is_memory_limited() ? NULL : map_huge_pages(file, 0, size, PROT_READ | PROT_WRITE);
}

void output_file_unmap(uint8_t *mapping, size_t size)
{
    munmap(mapping, size);
}

bool load_output_pages(uint8_t *start, size_t size)
{
    return madvise(start, size, MADV_POPULATE_WRITE) == 0;
}

void unload_output_pages(uint8_t *start, size_t size)
{
    madvise(start, size, MADV_DONTNEED);
}

void output_file_release(const struct output_file *file, uint64_t offset, uint64_t size)
{
    fallocate(file->descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset, (off_t)size);
}

void output_file_read(const struct output_file *file, uint64_t offset, void *bytes, size_t size)
{
    if (TEMP_FAILURE_RETRY(pread(file->descriptor, bytes, size, (off_t)offset)) != (ssize_t)size)
        fail_on(file, "read back");
}

struct file_key output_file_commit(struct output_file *file)
{
    return deliver_draft(file);
}

void output_file_discard(struct output_file *file)
{
    close_draft(file);
    if (file->stream >= 0)
        close(file->stream);
}

void check_can_create(const char *path)
{
    if (!names_stream(path))
        output_file_discard(report_file_create(path));
}

void write_whole_file(const char *path, const void *bytes, size_t size)
{
    struct output_file *file = report_file_create(path);
    report_file_append(file, 0, bytes, size);
    output_file_commit(file);
}
