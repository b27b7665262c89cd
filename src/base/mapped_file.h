/* Input files, held in memory until the process ends. No descriptor stays open. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct file_identity {
    uint64_t device;
    uint64_t inode;
};

struct mapped_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    struct file_identity identity;
};

/* NULL, with errno set, if the file cannot be read. Pipes are read to their end. */
const struct mapped_file *map_file(const char *path);

/* Every file that has been read so far, in no particular order. */
const struct mapped_file *const *files_read(size_t *count);

/* The file as a terminated string, without a byte-order mark; a lone CR becomes LF, and CRLF stays.
 * Reports an error and returns NULL if it is not UTF-8 or 8-bit text. */
const char *text_of_file(const struct mapped_file *file);

/* Both steps. `role` ("version script") names the file in errors. */
const char *read_text_file(const char *path, const char *role);
