#include "base/vector.h"

#include "base/arena.h"
#include "base/numbers.h"

#include <string.h>

void *vector_grow(const void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t count = *capacity;
    *capacity = MAX(count ? 2 * count : 4, needed);
    void *grown = allocate_array(*capacity, item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

size_t append_string(char_vector *to, const char *text)
{
    size_t offset = to->count;
    size_t size = strlen(text) + 1;
    memcpy(EXTEND(to, size), text, size);
    return offset;
}
