/* A growing map from byte strings to pointers. One thread writes; any number may read meanwhile
 * only if none writes. A zeroed map is empty. Keys are not copied. */
#pragma once

#include <stddef.h>

struct string_map {
    struct string_map_entry *entries;
    size_t count;
    size_t capacity;
};

/* NULL if the key is absent. */
void *string_map_find(const struct string_map *map, const void *key, size_t length);

/* Where the key's value is kept, NULL at first. Valid until the next call. */
void **string_map_slot(struct string_map *map, const void *key, size_t length);
