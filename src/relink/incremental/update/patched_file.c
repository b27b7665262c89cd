#include "relink/incremental/update/patched_file.h"

#include "base/arena.h"
#include "base/sort.h"
#include "relink/incremental/refusal.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

void open_for_patching(struct patched_file *file, int descriptor, uint64_t size)
{
    *file = (struct patched_file){ .old_size = size,
                                   .size = size,
                                   .bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0),
                                   .pages = NEW_ARRAY(uint8_t *, size / PAGE + 1) };
    if (file->bytes == MAP_FAILED)
        give_up("cannot map the old output: %s", strerror(errno));
    madvise((void *)file->bytes, size, MADV_RANDOM); /* Reading ahead would fill in the slack. */
}

void close_patched_file(const struct patched_file *file)
{
    munmap((void *)file->bytes, file->old_size);
}

void grow_patched_file(struct patched_file *file, uint64_t size)
{
    if (size <= file->size)
        return;
    uint8_t **pages = NEW_ARRAY(uint8_t *, size / PAGE + 1);
    FOR_EACH(number, &file->changed)
        pages[*number] = file->pages[*number];
    file->pages = pages;
    file->size = size;
}

static const uint8_t *old_page(const struct patched_file *file, size_t number)
{
    return number * PAGE < file->old_size ? file->bytes + number * PAGE : zero_page;
}

static const uint8_t *current_bytes(const struct patched_file *file, uint64_t offset)
{
    const uint8_t *page = file->pages[offset / PAGE];
    return (page ? page : old_page(file, offset / PAGE)) + offset % PAGE;
}

static void patch(struct patched_file *file, uint64_t offset, const void *bytes, size_t size, bool compares)
{
    if (!range_fits(offset, size, file->size))
        give_up("the state does not fit the output");
    FOR_EACH_PART_OF_PAGE(part, offset, size) {
        const uint8_t *wanted = bytes ? (const uint8_t *)bytes + part.done : zero_page;
        if (compares && memcmp(current_bytes(file, part.offset), wanted, part.size) == 0)
            continue;
        size_t number = part.offset / PAGE;
        if (!file->pages[number]) {
            file->pages[number] = part.size == PAGE ? allocate(PAGE) : copy_of(old_page(file, number), PAGE);
            PUSH(&file->changed, number);
        }
        memcpy(file->pages[number] + part.offset % PAGE, wanted, part.size);
    }
}

void patch_bytes(struct patched_file *file, uint64_t offset, const void *bytes, size_t size)
{
    patch(file, offset, bytes, size, true);
}

void patch_slack(struct patched_file *file, uint64_t offset, const void *bytes, size_t size)
{
    patch(file, offset, bytes, size, false);
}

void read_patched(const struct patched_file *file, uint64_t offset, void *bytes, size_t size)
{
    FOR_EACH_PART_OF_PAGE(part, offset, size)
        memcpy((uint8_t *)bytes + part.done, current_bytes(file, part.offset), part.size);
}

void forget_patches(struct patched_file *file)
{
    while (file->changed.count)
        file->pages[file->changed.items[--file->changed.count]] = NULL;
    file->size = file->old_size;
}

numbered_page_vector changed_pages(const struct patched_file *file)
{
    struct keyed *order = NEW_ARRAY(struct keyed, file->changed.count);
    for (size_t i = 0; i < file->changed.count; i++)
        order[i].key = file->changed.items[i];
    order = sort_by_key(order, file->changed.count);
    numbered_page_vector pages = { 0 };
    for (size_t i = 0; i < file->changed.count; i++)
        PUSH(&pages, (struct numbered_page){ order[i].key, file->pages[order[i].key] });
    return pages;
}
