/* Debug strings that are cut into pieces before the link knows where their sections go. String merging reuses
 * the pieces if they are what it would have made itself. */
#pragma once

#include "base/string_map.h"
#include "sections/pieces.h"

enum {
    EARLY_STRING_KIND = 0
};

struct early_strings {
    struct string_pool *pool;
    struct string_map sections; /* By the address of the contents. */
    uint64_t bytes;
};

struct early_strings *early_strings_create(void);

/* The object's headers must have been read. This is not thread-safe. */
void cut_strings_early(struct early_strings *early, const struct object *object);

/* Returns NULL if the section was not cut early, or if `early` is NULL. */
struct piece_table *take_early_pieces(struct early_strings *early, const struct uncut_section *section);
