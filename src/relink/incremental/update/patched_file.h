/* The old output, and the changes to it, which stay in memory until they are committed. */
#pragma once

#include "base/file_identity.h"
#include "relink/incremental/store/pages.h"

struct patched_file {
    const char *path;
    int descriptor;
    struct file_identity identity;
    const uint8_t *bytes; /* As they were. */
    uint8_t **pages;      /* By number; NULL for one that is unchanged. */
    id_vector changed;
};

/* Gives up unless the file has this identity. */
void open_for_patching(struct patched_file *file, const char *path, const struct file_identity *identity);

/* `bytes` may be NULL, for zeros. */
void patch_bytes(struct patched_file *file, uint64_t offset, const void *bytes, size_t size);

/* The same for bytes in the slack. They are not compared first, which would only fault in empty pages. */
void patch_slack(struct patched_file *file, uint64_t offset, const void *bytes, size_t size);

void read_patched(const struct patched_file *file, uint64_t offset, void *bytes, size_t size);

void forget_patches(struct patched_file *file);

/* In order. */
numbered_page_vector changed_pages(const struct patched_file *file);

/* Puts the result at `path`: the old file itself if nobody else can see it change, or else a copy.
 * Returns which file it is. */
struct file_key commit_patches(struct patched_file *file, const char *path);

/* The name that the output has while it is being changed. */
const char *name_while_patched(const char *path);
