/* Where an output file is kept until it is whole, and the room that it needs. */
#pragma once

#include "base/numbers.h"
#include "base/output_file.h"

enum {
    COPIED_AT_ONCE = 64 * KIB
};

/* Both give errno as the cause. `action` is a verb whose object is the path. */
_Noreturn void fail_on(const struct output_file *file, const char *action);
_Noreturn void fail_for_lack_of_room(const struct output_file *file, uint64_t size);

bool is_lack_of_room(int error);

/* A read-only or sticky directory, or a mount point, keeps a file's name while its contents may change. */
bool is_fixed_name(int error);

mode_t mode_of(const struct output_file *file);

/* The draft has no name, where the file system allows that. False, with errno set, if none can be made. */
bool open_draft_beside_path(struct output_file *file);
bool open_named_draft(struct output_file *file);

void open_draft_in_memory(struct output_file *file, enum delivery delivery, uint64_t size);
void close_draft(struct output_file *file);
void copy_range(const struct output_file *from, const struct output_file *to, uint64_t start, uint64_t end);

/* False for a program that is running, too. */
bool can_open_for_writing(const char *path);

/* Whether `size` bytes would fit on the disk if the old file at `path` gave up its own. */
bool has_room_instead_of(const char *path, const struct stat *old, uint64_t size);

/* The same, if removing the name would also free the file. */
bool removal_makes_room(const char *path, uint64_t size);

/* Both are false only for lack of room. `mode` is that of fallocate. */
bool allocate_blocks(int descriptor, int mode, uint64_t size);
bool reserve_space(const struct output_file *file, uint64_t size);
