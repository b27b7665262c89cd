/* Debug strings that are cut before the link knows what becomes of their sections. Merging takes the pieces
 * over if they are what it would have made itself. */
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

/* For one thread. The object's headers have been read. */
void cut_strings_early(struct early_strings *early, const struct object *object);

/* NULL if the section was not cut in this way, or `early` is NULL. */
struct piece_table *take_early_pieces(struct early_strings *early, const struct uncut_section *section);
