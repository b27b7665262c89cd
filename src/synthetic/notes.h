/* Small sections that describe the output as a whole. */
#pragma once

#include "synthetic/own_sections.h"
#include "synthetic/requests.h"

enum {
    BUILD_ID_OFFSET = 16, /* In its note. */
};

/* Merges the objects' GNU properties into one note. Returns the bits of the target's feature property that
 * the PLT has to honour. */
uint32_t merge_properties(const struct layout *layout, const struct requests *requests);

/* Merges what the objects need of the processor. */
void merge_processor_needs(struct processor_needs *needs, const struct layout *layout);

/* The linker's name in .comment, and the build id's note. An id that is a digest is left as zeros. */
void add_identity_notes(const struct layout *layout);
size_t build_id_size(const struct options *options);

/* Gives one of the linker's sections a note as its contents. */
void fill_with_note(const struct layout *layout, enum own_section which, const char *owner, uint32_t type,
                    const void *description, size_t size);
