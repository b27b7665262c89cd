/* A draft holds an output file's contents until they are complete. This creates drafts and reserves disk
 * space for them. */
#pragma once

#include "base/numbers.h"
#include "base/output_file.h"

enum {
    COPIED_AT_ONCE = 64 * KIB
};

/* Both end the link, giving errno as the cause. The message is "cannot ACTION PATH". */
_Noreturn void fail_on(const struct output_file *file, const char *action);
_Noreturn void fail_for_lack_of_room(const struct output_file *file, uint64_t size);

bool is_lack_of_room(int error);

/* Whether the error means that a file cannot be renamed or removed, though it may be writable. That happens
 * in a read-only or sticky directory, and at a mount point. */
bool is_fixed_name(int error);

mode_t mode_of(const struct output_file *file);

/* Creates the draft, unnamed if the file system allows that. Returns false, with errno set, on failure. */
bool open_draft_beside_path(struct output_file *file);
bool open_named_draft(struct output_file *file);

void open_draft_in_memory(struct output_file *file, enum delivery delivery, uint64_t size);
void close_draft(struct output_file *file);
void copy_range(const struct output_file *from, const struct output_file *to, uint64_t start, uint64_t end);

/* This is also false for a program that is running. */
bool can_open_for_writing(const char *path);

/* Whether `size` bytes would fit on the disk if the space of the old file at `path` were freed. */
bool has_room_instead_of(const char *path, const struct stat *old, uint64_t size);

/* Whether removing `path` would really free its file, and make room for `size` bytes. */
bool removal_makes_room(const char *path, uint64_t size);

/* Both return false only if the disk is full. `mode` is passed to fallocate. */
bool allocate_blocks(int descriptor, int mode, uint64_t size);
bool reserve_space(const struct output_file *file, uint64_t size);
