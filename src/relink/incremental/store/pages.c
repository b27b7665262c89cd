#include "relink/incremental/store/pages.h"

#include <errno.h>
#include <limits.h>
#include <sys/uio.h>
#include <unistd.h>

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
