/* Growable arrays in the arena. A zeroed vector is empty. */
#pragma once

#include <stddef.h>

#define VECTOR(type) \
    struct { \
        __typeof__(type) *items; \
        size_t count; \
        size_t capacity; \
    }

/* The item may be a compound literal, commas and all. */
#define PUSH(vector, ...) \
    do { \
        __auto_type pushed_to = (vector); \
        if (pushed_to->count == pushed_to->capacity) \
            pushed_to->items = \
                vector_grow(pushed_to->items, &pushed_to->capacity, sizeof(__typeof__(*pushed_to->items))); \
        pushed_to->items[pushed_to->count] = (__VA_ARGS__); \
        pushed_to->count++; \
    } while (0)

/* `item` points at each element in turn. The body must not push to the same vector. */
#define FOR_EACH(item, vector) \
    for (__auto_type item = (vector)->items; item && item < (vector)->items + (vector)->count; item++)

typedef VECTOR(const char *) string_vector;
typedef VECTOR(unsigned) id_vector;

void *vector_grow(const void *items, size_t *capacity, size_t item_size);
