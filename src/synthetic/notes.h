/* Small sections that describe the output as a whole. */
#pragma once

#include "synthetic/requests.h"
#include "synthetic/synthetic_sections.h"

enum {
    BUILD_ID_OFFSET = 16, /* Where the id starts within its note. */
};

/* Merges what the objects need of the processor. */
void merge_processor_needs(struct processor_needs *needs, struct program *program);

/* Adds the linker's name to .comment, and makes the notes that options ask for. An id that is a digest stays
 * zero until the output is written. */
void add_identity_notes(const struct layout *layout, struct program *program);
size_t build_id_size(const struct options *options);

/* Makes an ELF note the contents of a synthetic section. */
void fill_with_note(struct program *program, enum synthetic_section which, const char *owner, uint32_t type,
                    const void *description, size_t size);
