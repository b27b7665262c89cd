/* An output file is written as a draft, and reaches its path only when it is complete. Until then the path
 * keeps the old file. Any failure is fatal and leaves nothing behind. */
#pragma once

#include "base/file_identity.h"
#include "base/paths.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How the draft reaches the path. For all but the first, the draft is in memory and is copied. */
enum delivery {
    DELIVER_BY_NAMING,
    DELIVER_TO_STREAM,
    DELIVER_IN_PLACE,      /* The old file cannot be replaced, or is empty and perhaps held open. */
    DELIVER_AFTER_REMOVAL, /* The disk has no room for both files. */
};

struct output_file {
    const char *path;
    const char *temporary_path; /* Only where the file system has no unnamed files. */
    enum delivery delivery;
    bool is_executable;
    int descriptor; /* The draft's descriptor. */
    int stream;     /* The device or pipe that `path` names, or -1. */
};

/* `expected_size` reserves disk space, and may be zero. A symbolic link at the path is replaced. */
struct output_file *output_file_create(const char *path, uint64_t expected_size, bool executable);

/* Creates a report, such as a map file. A symbolic link at the path is followed, not replaced. */
struct output_file *report_file_create(const char *path);

/* Only one thread may append. `offset` is the size so far. */
void report_file_append(struct output_file *file, uint64_t offset, const void *bytes, size_t size);

/* Any thread may write. Bytes that nobody writes are zero. */
void output_file_write(const struct output_file *file, uint64_t offset, const void *bytes, size_t size);

/* Makes the kernel allocate the page cache for the huge page at `offset`. It would otherwise do so during a
 * write, while other writers wait. Returns false if that does not help on this file system. */
bool output_file_prepare(const struct output_file *file, uint64_t offset);

/* Maps the whole file for writing, or returns NULL if that would be slow on this file system. It must be
 * unmapped before the commit, because a file that is open for writing cannot be run. */
uint8_t *output_file_map(const struct output_file *file, uint64_t size);
void output_file_unmap(uint8_t *mapping, size_t size);

/* Call it before storing to a part of the mapping. It returns false where a store would raise a signal, as on
 * a full disk, and on kernels too old to tell. output_file_write must then be used for that part. */
bool load_output_pages(uint8_t *start, size_t size);

/* Lowers the memory in use, and leaves less for output_file_unmap to do. The bytes stay in the file. */
void unload_output_pages(uint8_t *start, size_t size);

/* Gives back the disk space of bytes that nobody has written, if the file system can. */
void output_file_release(const struct output_file *file, uint64_t offset, uint64_t size);

void output_file_read(const struct output_file *file, uint64_t offset, void *bytes, size_t size);

/* Puts the file at its path. Returns its device and inode, or zeros for a device or pipe. */
struct file_key output_file_commit(struct output_file *file);
void output_file_discard(struct output_file *file);

/* Ends the link if the path cannot be created. This is for a report that is written after the output, when it
 * would be too late to fail cleanly. */
void check_can_create(const char *path);

/* Creates, writes and commits a report. */
void write_whole_file(const char *path, const void *bytes, size_t size);
