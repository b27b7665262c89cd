/* The record of a deferred link, which is stored in its stub. docs/deferred.md describes the format, which
 * later releases must go on reading. */
#pragma once

#include "base/mapped_file.h"

/* A copy of an input that would be gone by the time of the link, such as the compiler's temporary object. */
struct saved_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
};

struct link_record {
    const char *directory;
    const char *start_directory; /* With -C, where the command line and its response files were read. */
    string_vector arguments;
    string_vector environment; /* NAME=VALUE, or NAME if it was not set. */
    VECTOR(struct saved_file) files;
    uint64_t hash; /* The hash of all the fields above. read_record sets it. */
};

void append_record(char_vector *stub, const struct link_record *record);

/* Reports an error and returns false if the file is not a stub that this release can read. */
bool read_record(const struct mapped_file *stub, struct link_record *record);
