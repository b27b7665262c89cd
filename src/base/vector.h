/* Growable arrays in the arena. A zeroed vector is empty. */
#pragma once

#include <stddef.h>

/* The type of an expression, without const. */
#define UNQUALIFIED(value) __typeof__((void)0, (value))

/* A phase's tables are members that point to const, and this is how their owner writes to them:
 *
 *     struct symbol *symbols = WRITABLE(program->symbols);
 *     WRITABLE_AT(program->symbols, id).flags |= SYMBOL_EXPORTED;
 *
 * It does not compile if the struct that holds the table is const. So a function that changes a table has to
 * say so in its signature. */
#define WRITABLE(table) _Generic(&(table), UNQUALIFIED(table) * : (UNQUALIFIED(*(table)) *)(table))
#define WRITABLE_AT(table, index) (WRITABLE(table)[index])

#define VECTOR(type) \
    struct { \
        __typeof__(type) *items; \
        size_t count; \
        size_t capacity; \
    }

#define RESERVE(vector, wanted) \
    do { \
        __auto_type reserved_in = (vector); \
        size_t needed = (wanted); \
        if (needed > reserved_in->capacity) \
            reserved_in->items = vector_grow(reserved_in->items, &reserved_in->capacity, needed, \
                                             sizeof(__typeof__(*reserved_in->items))); \
    } while (0)

/* The item may be a compound literal, commas and all. */
#define PUSH(vector, ...) \
    do { \
        __auto_type pushed_to = (vector); \
        RESERVE(pushed_to, pushed_to->count + 1); \
        WRITABLE(pushed_to->items)[pushed_to->count] = (__VA_ARGS__); \
        pushed_to->count++; \
    } while (0)

/* Adds `size` items, and returns a pointer to the first, for the caller to fill. */
#define EXTEND(vector, size) \
    __extension__({ \
        __auto_type extended = (vector); \
        size_t added = (size); \
        RESERVE(extended, extended->count + added); \
        extended->count += added; \
        extended->items + extended->count - added; \
    })

/* `item` points at each element in turn. The body must not push to the same vector. */
#define FOR_EACH(item, vector) \
    for (__auto_type item = (vector)->items; item && item < (vector)->items + (vector)->count; item++)

/* The same, for changing the items of a VECTOR(const ...); see WRITABLE. */
#define FOR_EACH_WRITABLE(item, vector) \
    for (__auto_type item = WRITABLE((vector)->items); item && item < (vector)->items + (vector)->count; \
         item++)

typedef VECTOR(const char *) string_vector;
typedef VECTOR(unsigned) id_vector;
typedef VECTOR(char) char_vector;

/* Appends the text and its terminator. Returns where it starts. */
size_t append_string(char_vector *to, const char *text);

void *vector_grow(const void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));
