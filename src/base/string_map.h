/* A growing hash map from byte strings to pointers. Many threads may read it at once, but none while another
 * writes. A zeroed map is empty. Keys are not copied. */
#pragma once

#include <stddef.h>

struct string_map {
    struct string_map_entry *entries;
    size_t count;
    size_t capacity;
};

/* NULL if the key is absent. */
void *string_map_find(const struct string_map *map, const void *key, size_t length);

/* Adds the key if it is absent, with the value NULL. Returns where the value is kept, until the next call. */
void **string_map_slot(struct string_map *map, const void *key, size_t length);
