/* A file that appears under its name only once it is whole. Until then the path keeps the old file,
 * which is never written to. Any failure is fatal and leaves nothing behind. */
#pragma once

#include "base/file_identity.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct output_file {
    const char *path;
    const char *temporary_path; /* Only where the file system has no unnamed files. */
    int descriptor;
    int stream; /* The device or pipe that `path` names, or -1. */
};

/* `expected_size` reserves disk space, and may be zero. */
struct output_file *output_file_create(const char *path, uint64_t expected_size, bool executable);

/* Any thread may write. Bytes that nobody writes are zero. */
void output_file_write(const struct output_file *file, uint64_t offset, const void *bytes, size_t size);

/* Has the kernel find memory for the huge page at `offset`, which it would otherwise do while it keeps other
 * writers waiting. False if the file system does not gain by that. */
bool output_file_prepare(const struct output_file *file, uint64_t offset);

void output_file_read(const struct output_file *file, uint64_t offset, void *bytes, size_t size);

/* Returns which file is at the path now; zeros for a device or pipe. */
struct file_key output_file_commit(struct output_file *file);
void output_file_discard(struct output_file *file);

/* Fails now, for a file that is written only when it is too late to withhold the others. */
void check_can_create(const char *path);

/* The three steps at once. */
void write_whole_file(const char *path, const void *bytes, size_t size);

/* /dev/stdout and its kin stand for an open file, even when that is a regular one. */
bool names_descriptor(const char *path);

/* Standard output or error, if the path stands for one of them; else -1. */
int standard_stream_at(const char *path);

/* Whether a file for this path goes into what is there, such as a pipe, instead of taking its place. */
bool names_stream(const char *path);

/* Whether two paths, which need not exist, are one entry of one directory. */
bool is_same_place(const char *left, const char *right);
