/* What a stub remembers. docs/deferred.md describes the format, which later releases must go on reading. */
#pragma once

#include "base/mapped_file.h"

/* An input that would be gone by the time of the link. */
struct saved_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
};

struct link_record {
    const char *directory;
    string_vector arguments;
    string_vector environment; /* NAME=VALUE, or NAME if it was not set. */
    VECTOR(struct saved_file) files;
    uint64_t hash; /* Of all the above. Set by reading. */
};

void append_record(char_vector *stub, const struct link_record *record);

/* Reports an error and returns false if the file is no stub that this release can read. */
bool read_record(const struct mapped_file *stub, struct link_record *record);
