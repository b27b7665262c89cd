/* A file that is made as a draft, and reaches its path only once it is whole. Until then the path keeps the
 * old file. Any failure is fatal and leaves nothing behind. */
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
    int descriptor; /* Of the draft. */
    int stream;     /* The device or pipe that `path` names, or -1. */
};

/* `expected_size` reserves disk space, and may be zero. A symbolic link at the path is replaced. */
struct output_file *output_file_create(const char *path, uint64_t expected_size, bool executable);

/* The same for a report, which goes where a symbolic link leads. */
struct output_file *report_file_create(const char *path);

/* For one thread only. `offset` is the size so far. */
void report_file_append(struct output_file *file, uint64_t offset, const void *bytes, size_t size);

/* Any thread may write. Bytes that nobody writes are zero. */
void output_file_write(const struct output_file *file, uint64_t offset, const void *bytes, size_t size);

/* Has the kernel find memory for the huge page at `offset`, which it would otherwise do while it keeps other
 * writers waiting. False if the file system does not gain by that. */
bool output_file_prepare(const struct output_file *file, uint64_t offset);

void output_file_read(const struct output_file *file, uint64_t offset, void *bytes, size_t size);

/* Returns which file is at the path now; zeros for a device or pipe. */
struct file_key output_file_commit(struct output_file *file);
void output_file_discard(struct output_file *file);

/* Fails now, for a report that is written only when it is too late to withhold the other files. */
void check_can_create(const char *path);

/* Creates, writes and commits a report. */
void write_whole_file(const char *path, const void *bytes, size_t size);
