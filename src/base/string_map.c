#include "base/string_map.h"

#include "base/arena.h"
#include "base/hash.h"

#include <string.h>

struct string_map_entry {
    const void *key; /* NULL in a free entry. */
    size_t length;
    uint64_t hash;
    void *value;
};

static struct string_map_entry *probe(const struct string_map *map, const void *key, size_t length,
                                      uint64_t hash)
{
    for (size_t i = hash;; i++) {
        struct string_map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key)
            return entry;
        if (entry->hash == hash && entry->length == length && memcmp(entry->key, key, length) == 0)
            return entry;
    }
}

static void grow(struct string_map *map)
{
    struct string_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = NEW_ARRAY(struct string_map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const struct string_map_entry *entry = &old.entries[i];
        if (entry->key)
            *probe(map, entry->key, entry->length, entry->hash) = *entry;
    }
}

void *string_map_find(const struct string_map *map, const void *key, size_t length)
{
    return map->count ? probe(map, key, length, hash_bytes(key, length))->value : NULL;
}

void **string_map_slot(struct string_map *map, const void *key, size_t length)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    uint64_t hash = hash_bytes(key, length);
    struct string_map_entry *entry = probe(map, key, length, hash);
    if (!entry->key) {
        *entry = (struct string_map_entry){ key, length, hash, NULL };
        map->count++;
    }
    return &entry->value;
}
