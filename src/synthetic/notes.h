/* Small sections that describe the output as a whole. */
#pragma once

#include "synthetic/requests.h"
#include "synthetic/synthetic_sections.h"

enum {
    BUILD_ID_OFFSET = 16, /* In its note. */
};

/* Merges what the objects need of the processor. */
void merge_processor_needs(struct processor_needs *needs, const struct layout *layout);

/* The linker's name in .comment, and the build id's note. An id that is a digest is left as zeros. */
void add_identity_notes(const struct layout *layout);
size_t build_id_size(const struct options *options);

/* Gives one of the linker's sections a note as its contents. */
void fill_with_note(const struct layout *layout, enum synthetic_section which, const char *owner,
                    uint32_t type, const void *description, size_t size);
