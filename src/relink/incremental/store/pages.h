/* The state and the output are both changed a page at a time. */
#pragma once

#include "base/numbers.h"
#include "base/vector.h"

enum {
    PAGE = 4096
};

extern const uint8_t zero_page[PAGE];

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

/* All return false, with errno set, on failure. The pages are in order; the file's last may be short. */
bool write_pages(int descriptor, const numbered_page_vector *pages, uint64_t file_size);
bool write_at(int descriptor, uint64_t offset, const void *bytes, size_t size);
bool read_at(int descriptor, uint64_t offset, void *bytes, size_t size);

/* Copies into an empty file. Holes stay holes, and a file system that can share blocks does so. */
bool copy_sparse_file(int from, int to, uint64_t size);

/* The first page from `offset` on that is not in a hole, or UINT64_MAX. `offset` is that of a page. */
uint64_t next_data(int descriptor, uint64_t offset);

/* The first page after the one at `offset` that is in a hole or beyond the end, or UINT64_MAX. */
uint64_t next_hole(int descriptor, uint64_t offset);
