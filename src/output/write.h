#pragma once

#include "relocate/apply.h"
#include "synthetic/headers.h"

enum {
    SUMMARY_SIZE = 16
};

/* Sees all bytes that go into the file, on any thread, while they are in the cache. It has to hash them, and
 * puts a digest into `summary`, which spares the quick build id from hashing them again. */
struct write_observer {
    void (*see)(void *context, uint64_t offset, const uint8_t *bytes, size_t size, uint8_t *summary);
    void *context;
};

/* Writes the whole output, and gives it its name unless an error has been reported. Returns the device and
 * inode of the file that it made, or zeros if it made none. `observer` may be NULL. */
struct file_key write_output(const struct relocator *relocator, const struct headers *headers,
                             const struct write_observer *observer);
