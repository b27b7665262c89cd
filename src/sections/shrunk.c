/* Maps offsets and copies bytes in code that linker relaxation has shortened. */
#include "sections/shrunk.h"

#include "base/search.h"

uint64_t offset_in_shrunk(const struct shrunk_section *shrunk, uint64_t offset)
{
    const struct deletion *deletions = shrunk->deletions.items;
    size_t before = FIRST_NOT_BEFORE(i, 0, shrunk->deletions.count, deletions[i].offset < offset);
    if (before == 0)
        return offset;
    const struct deletion *last = &deletions[before - 1];
    return offset - last->removed_before - MIN(offset - last->offset, last->shortening.removed);
}

const struct shortening *find_shortening(const struct shrunk_section *shrunk, uint32_t relocation)
{
    const struct deletion *deletions = shrunk->deletions.items;
    size_t count = shrunk->deletions.count;
    size_t found = FIRST_NOT_BEFORE(i, 0, count, deletions[i].relocation < relocation);
    return found < count && deletions[found].relocation == relocation ? &deletions[found].shortening : NULL;
}

void copy_remaining_bytes(const struct shrunk_section *shrunk, const uint8_t *from, uint8_t *to)
{
    uint64_t start = 0;
    FOR_EACH(deletion, &shrunk->deletions) {
        to = mempcpy(to, from + start, deletion->offset - start);
        start = deletion->offset + deletion->shortening.removed;
    }
    memcpy(to, from + start, shrunk->input_size - start);
}
