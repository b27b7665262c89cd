#include "relink/incremental/store/pages.h"

#include "base/host.h"

#include <errno.h>
#include <limits.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <unistd.h>

const uint8_t zero_page[PAGE];

/* A file is written short only when it can take no more. */
static bool write_gathered(int descriptor, uint64_t offset, const struct iovec *parts, int count, size_t size)
{
    errno = ENOSPC;
    return TEMP_FAILURE_RETRY(pwritev(descriptor, parts, count, (off_t)offset)) == (ssize_t)size;
}

bool write_at(int descriptor, uint64_t offset, const void *bytes, size_t size)
{
    return write_gathered(descriptor, offset, &(struct iovec){ (void *)bytes, size }, 1, size);
}

bool write_pages(int descriptor, const numbered_page_vector *pages, uint64_t file_size)
{
    for (size_t next = 0; next < pages->count;) {
        struct iovec parts[IOV_MAX];
        uint64_t start = pages->items[next].number * PAGE;
        size_t size = 0;
        int count = 0;
        while (next < pages->count && count < IOV_MAX && pages->items[next].number * PAGE == start + size) {
            parts[count] =
                (struct iovec){ (void *)pages->items[next++].bytes, MIN(PAGE, file_size - start - size) };
            size += parts[count++].iov_len;
        }
        if (!write_gathered(descriptor, start, parts, count, size))
            return false;
    }
    return true;
}

bool read_at(int descriptor, uint64_t offset, void *bytes, size_t size)
{
    errno = EIO;
    return TEMP_FAILURE_RETRY(pread(descriptor, bytes, size, (off_t)offset)) == (ssize_t)size;
}

uint64_t next_data(int descriptor, uint64_t offset)
{
    off_t data = lseek(descriptor, (off_t)offset, SEEK_DATA);
    if (data < 0)
        return errno == ENXIO ? UINT64_MAX : offset;
    return data - data % PAGE;
}

uint64_t next_hole(int descriptor, uint64_t offset)
{
    off_t hole = lseek(descriptor, (off_t)offset, SEEK_HOLE);
    return hole < 0 ? UINT64_MAX : align_up(MAX((uint64_t)hole, offset + 1), PAGE);
}

/* The first call refuses to copy from one kind of file system to another. */
static ssize_t copy_some(int from, int to, uint64_t offset, size_t size)
{
    off_t source = (off_t)offset;
    off_t destination = source;
    ssize_t count = copy_file_range(from, &source, to, &destination, size, 0);
    if (count > 0)
        return count;
    errno = EIO;
    return lseek(to, destination, SEEK_SET) < 0 ? -1 : TEMP_FAILURE_RETRY(sendfile(to, from, &source, size));
}

bool copy_sparse_file(int from, int to, uint64_t size)
{
    if (ftruncate(to, (off_t)size) != 0)
        return false;
    for (uint64_t offset = next_data(from, 0); offset < size; offset = next_data(from, offset)) {
        uint64_t end = next_hole(from, offset);
        while (offset < MIN(end, size)) {
            ssize_t count = copy_some(from, to, offset, MIN(end, size) - offset);
            if (count <= 0)
                return false;
            offset += count;
        }
        if (end >= size)
            break;
    }
    return true;
}
