/* The state and the output are both changed a page at a time. */
#pragma once

#include "base/numbers.h"
#include "base/vector.h"

enum {
    PAGE = 4096
};

/* As much of a range as lies in one page. */
struct part_of_page {
    uint64_t offset;
    size_t size;
    size_t done; /* How much of the range comes before it. */
};

static inline struct part_of_page part_of_page(uint64_t start, size_t size, size_t done)
{
    return (struct part_of_page){ start + done, MIN(size - done, PAGE - (start + done) % PAGE), done };
}

#define FOR_EACH_PART_OF_PAGE(part, start, total) \
    for (struct part_of_page part = part_of_page(start, total, 0); (part).size; \
         (part) = part_of_page(start, total, (part).done + (part).size))

struct numbered_page {
    uint64_t number;
    const uint8_t *bytes;
};

typedef VECTOR(struct numbered_page) numbered_page_vector;

/* Both return false, with errno set, on failure. The pages are in order; the file's last may be short. */
bool write_pages(int descriptor, const numbered_page_vector *pages, uint64_t file_size);
bool write_at(int descriptor, uint64_t offset, const void *bytes, size_t size);
