/* Writes an archive in the ustar format. Owners and times are zero, so its bytes depend only on the files. */
#pragma once

#include "base/output_file.h"

struct tar_writer {
    struct output_file *file;
    uint64_t size;
};

/* The name must be shorter than 100 bytes. */
void add_to_tar(struct tar_writer *tar, const char *name, const void *bytes, size_t size);
void finish_tar(struct tar_writer *tar);
