/* The old output, and the changes to it, which stay in memory until they are committed. */
#pragma once

#include "relink/incremental/store/pages.h"

struct patched_file {
    uint64_t old_size;
    uint64_t size;
    const uint8_t *bytes; /* As they were, up to `old_size`. */
    uint8_t **pages;      /* By number; NULL for one that is unchanged. */
    id_vector changed;
};

void open_for_patching(struct patched_file *file, int descriptor, uint64_t size);
void close_patched_file(const struct patched_file *file);

/* Makes the file at least so long. What is added reads as zeros, and is a hole until it is patched. */
void grow_patched_file(struct patched_file *file, uint64_t size);

/* `bytes` may be NULL, for zeros. */
void patch_bytes(struct patched_file *file, uint64_t offset, const void *bytes, size_t size);

/* The same for bytes in the slack. They are not compared first, which would only fault in empty pages. */
void patch_slack(struct patched_file *file, uint64_t offset, const void *bytes, size_t size);

void read_patched(const struct patched_file *file, uint64_t offset, void *bytes, size_t size);

/* Undoes the growth too. */
void forget_patches(struct patched_file *file);

/* In order. */
numbered_page_vector changed_pages(const struct patched_file *file);
