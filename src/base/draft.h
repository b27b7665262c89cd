/* Where an output file is kept until it is whole, and the room that it needs. */
#pragma once

#include "base/output_file.h"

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

/* Whether `size` bytes would fit on the disk if the old file at `path` gave up its own. */
bool has_room_instead_of(const char *path, const struct stat *old, uint64_t size);

/* Both are false only for lack of room. `mode` is that of fallocate. */
bool allocate_blocks(int descriptor, int mode, uint64_t size);
bool reserve_space(const struct output_file *file, uint64_t size);
