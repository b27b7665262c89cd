#include "relink/incremental/store/page_digests.h"

#include "base/arena.h"
#include "elf/bytes.h"
#include "output/wide_hash.h"

#include <string.h>
#include <unistd.h>

enum {
    BYTES_PER_TASK = MIB,
    READ_AT_ONCE = 128 * KIB, /* Copying into the processor's cache is faster than mapping the file. */
    UNKNOWN_DIGEST = 2,       /* A real one is odd, or zero. */
};

uint64_t digest_of_page(const uint8_t *bytes)
{
    if (memcmp(bytes, zero_page, PAGE) == 0)
        return 0;
    return hash_quickly(bytes, PAGE).low64 | 1;
}

static void see_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size, uint8_t *summary)
{
    const struct written_pages *pages = context;
    struct {
        XXH128_canonical_t so_far;
        uint8_t next[sizeof(uint64_t)];
    } chain = { 0 };
    FOR_EACH_PART_OF_PAGE(part, offset, size) {
        bool is_whole = part.size == PAGE;
        uint64_t digest =
            is_whole ? digest_of_page(bytes + part.done) : hash_quickly(bytes + part.done, part.size).low64;
        atomic_store_explicit(&pages->digests[part.offset / PAGE], is_whole ? digest : UNKNOWN_DIGEST,
                              memory_order_relaxed);
        store(chain.next, sizeof chain.next, false, digest);
        XXH128_canonicalFromHash(&chain.so_far, XXH3_128bits(&chain, sizeof chain));
    }
    memcpy(summary, &chain.so_far, SUMMARY_SIZE);
}

struct write_observer observe_pages(struct written_pages *pages, uint64_t file_size)
{
    *pages =
        (struct written_pages){ NEW_ARRAY(_Atomic uint64_t, divide_rounding_up(file_size, PAGE)), file_size };
    return (struct write_observer){ see_bytes, pages };
}

const uint64_t *complete_digests(const struct written_pages *pages, int descriptor)
{
    uint64_t *digests = (uint64_t *)pages->digests;
    FOR_EACH_PART_OF_PAGE(part, 0, pages->file_size) {
        if (digests[part.offset / PAGE] != UNKNOWN_DIGEST)
            continue;
        uint8_t bytes[PAGE] = { 0 };
        if (!read_at(descriptor, part.offset, bytes, part.size))
            return NULL;
        digests[part.offset / PAGE] = digest_of_page(bytes);
    }
    return digests;
}

static void digest_part_of_file(struct page_digesting *digesting, uint64_t start, uint64_t end)
{
    _Alignas(64) uint8_t buffer[READ_AT_ONCE];
    for (uint64_t offset = start; offset < end; offset += sizeof buffer) {
        size_t size = MIN(sizeof buffer, end - offset);
        if (!read_at(digesting->descriptor, offset, buffer, size)) {
            digesting->has_failed = true;
            return;
        }
        memset(buffer + size, 0, align_up(size, PAGE) - size);
        for (size_t done = 0; done < size; done += PAGE)
            digesting->digests[(offset + done) / PAGE] = digest_of_page(buffer + done);
    }
}

static void *digest_parts(void *context)
{
    struct page_digesting *digesting = context;
    for (size_t i; (i = digesting->next_part++) < digesting->parts.count;)
        digest_part_of_file(digesting, digesting->parts.items[i].key, digesting->parts.items[i].value);
    return NULL;
}

static void digest_parts_in_pool(void *context, size_t unused)
{
    (void)unused;
    digest_parts(context);
}

void start_digesting(struct page_digesting *digesting, int descriptor, uint64_t size, unsigned helper_count)
{
    digesting->descriptor = descriptor;
    for (uint64_t start = next_data(descriptor, 0); start < size;) {
        uint64_t hole = next_hole(descriptor, start);
        uint64_t end = MIN(hole, size);
        for (; start < end; start += BYTES_PER_TASK)
            PUSH(&digesting->parts, (struct keyed){ start, MIN(start + BYTES_PER_TASK, end) });
        start = end < size ? next_data(descriptor, end) : size;
    }
    digesting->digests = NEW_ARRAY(uint64_t, divide_rounding_up(size, PAGE));
    pthread_t thread;
    while (digesting->helpers.count < helper_count && start_thread(&thread, digest_parts, digesting))
        PUSH(&digesting->helpers, thread);
}

bool finish_digesting(struct page_digesting *digesting)
{
    parallel_for(scheduler_thread_count(), digest_parts_in_pool, digesting);
    FOR_EACH(helper, &digesting->helpers)
        pthread_join(*helper, NULL);
    return !digesting->has_failed;
}
