/* The file holds the pages and then their digests. The first page is the header, which is written last. */
#include "relink/incremental/store/store.h"

#include "base/hash.h"
#include "base/scheduler.h"
#include "relink/incremental/refusal.h"
#include "relink/incremental/store/page_digests.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_GROWTH = 128 * KIB,
    PAGES_PER_TASK = 256,
};

enum page_state {
    PAGE_RESERVED, /* It is only in the file. */
    PAGE_UNCHECKED,
    PAGE_CHECKED,
    PAGE_CHANGED,
};

struct store_page {
    uint8_t *bytes;
    enum page_state state;
};

struct store_header {
    char signature[16];
    uint64_t page_count;
    uint64_t root;
    uint64_t digest; /* Of the pages' digests, the first of which is that of the fields above. */
};

static const char signature[16] = "gild state";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static _Noreturn void refuse_damage(void)
{
    give_up("the state is damaged");
}

static uint64_t digest_of_store(const struct store_header *header, uint64_t *digests)
{
    digests[0] = hash_bytes(header, offsetof(struct store_header, digest));
    return hash_bytes(digests, header->page_count * sizeof *digests);
}

void open_store(struct store *store, const struct entry *entry)
{
    struct stat status;
    store->descriptor = openat(entry->descriptor, STATE_FILE, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (store->descriptor < 0 && errno == ENOENT)
        give_up("there is no state from an earlier link");
    if (store->descriptor < 0 || fstat(store->descriptor, &status) != 0)
        give_up("cannot open the state in %s: %s", entry->path, strerror(errno));
    size_t size = status.st_size;
    uint8_t *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, store->descriptor, 0);
    const struct store_header *header = (const struct store_header *)bytes;
    const size_t share = PAGE + sizeof(uint64_t);
    if (bytes == MAP_FAILED || size < share || memcmp(header->signature, signature, sizeof signature) != 0
        || size % share || header->page_count != size / share)
        refuse_damage();

    store->end = header->page_count * PAGE;
    memcpy(EXTEND(&store->digests, header->page_count), bytes + store->end, size - store->end);
    if (digest_of_store(header, store->digests.items) != header->digest)
        refuse_damage();
    struct store_page *pages = EXTEND(&store->pages, header->page_count);
    for (size_t i = 0; i < header->page_count; i++)
        pages[i] = (struct store_page){ bytes + i * PAGE, PAGE_UNCHECKED };
    store->root = header->root;
    store->may_change_in_place = status.st_nlink == 1;
}

static int create_file(const struct entry *entry, mode_t mode)
{
    unlinkat(entry->descriptor, STATE_FILE, 0);
    return openat(entry->descriptor, STATE_FILE, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

bool create_store(struct store *store, const struct entry *entry, mode_t mode)
{
    store->descriptor = create_file(entry, mode);
    return store->is_created = store->descriptor >= 0;
}

/* A record must be contiguous in memory, so the reserved pages around this one come with it. */
static void read_back(struct store *store, size_t number)
{
    struct store_page *pages = store->pages.items;
    size_t first = number;
    size_t end = number;
    while (pages[first - 1].state == PAGE_RESERVED)
        first--;
    while (end < store->pages.count && pages[end].state == PAGE_RESERVED)
        end++;
    uint8_t *bytes = allocate_array(end - first, PAGE);
    for (size_t i = first; i < end; i++, bytes += PAGE) {
        pages[i] = (struct store_page){ bytes, PAGE_CHECKED };
        if (store->digests.items[i] && !read_at(store->descriptor, i * PAGE, bytes, PAGE))
            store->failure = errno;
    }
}

static uint8_t *reach(struct store *store, uint64_t offset, size_t size, enum page_state state)
{
    if (offset < PAGE || !range_fits(offset, size, store->end))
        refuse_damage();
    for (size_t i = offset / PAGE; i <= (offset + size - 1) / PAGE; i++) {
        struct store_page *page = &store->pages.items[i];
        if (page->state == PAGE_RESERVED)
            read_back(store, i);
        if (page->state == PAGE_UNCHECKED && digest_of_page(page->bytes) != store->digests.items[i])
            refuse_damage();
        page->state = MAX(page->state, state);
    }
    return store->pages.items[offset / PAGE].bytes + offset % PAGE;
}

const void *store_read(struct store *store, handle place, size_t size)
{
    return reach(store, (uint64_t)place * HANDLE_UNIT, size, PAGE_CHECKED);
}

const void *store_read_items(struct store *store, struct span span, size_t first, size_t count,
                             size_t item_size)
{
    return reach(store, (uint64_t)span.start * HANDLE_UNIT + first * item_size, count * item_size,
                 PAGE_CHECKED);
}

void *store_change(struct store *store, handle place, size_t size)
{
    return reach(store, (uint64_t)place * HANDLE_UNIT, size, PAGE_CHANGED);
}

/* A record must be contiguous in memory, so the rest of the last page stays unused. */
static void add_pages(struct store *store, size_t size)
{
    size_t count = divide_rounding_up(size, PAGE);
    uint8_t *bytes = allocate_array(count, PAGE);
    store->end = store->pages.count * PAGE;
    store->room = count * PAGE;
    for (size_t i = 0; i < count; i++)
        PUSH(&store->pages, (struct store_page){ bytes + i * PAGE, PAGE_CHANGED });
}

static void add_header_page(struct store *store)
{
    if (store->pages.count == 0) {
        add_pages(store, PAGE);
        store->end = PAGE;
        store->room = 0;
    }
}

static handle advance_end(struct store *store, size_t size)
{
    uint64_t offset = store->end;
    store->end += size;
    store->has_overflowed |= store->end / HANDLE_UNIT > UINT32_MAX || size > UINT32_MAX;
    return (store->has_overflowed ? PAGE : offset) / HANDLE_UNIT;
}

void *store_append(struct store *store, size_t size, handle *place)
{
    size = align_up(size, HANDLE_UNIT);
    add_header_page(store);
    if (size > store->room)
        add_pages(store, MAX(size, MIN(store->end / 8, LARGEST_GROWTH)));
    uint64_t offset = store->end;
    store->room -= size;
    *place = advance_end(store, size);
    return store->pages.items[offset / PAGE].bytes + offset % PAGE;
}

handle store_reserve(struct store *store, size_t size)
{
    size_t count = divide_rounding_up(size, PAGE);
    pthread_mutex_lock(&lock);
    add_header_page(store);
    store->end = align_up(store->end, PAGE);
    store->room = 0;
    store->pages.count = store->end / PAGE;
    for (size_t i = 0; i < count; i++)
        PUSH(&store->pages, (struct store_page){ NULL, PAGE_RESERVED });
    RESERVE(&store->digests, store->pages.count);
    handle place = advance_end(store, count * PAGE);
    pthread_mutex_unlock(&lock);
    return place;
}

void store_fill(struct store *store, handle place, void *bytes, size_t size)
{
    size_t count = divide_rounding_up(size, PAGE);
    uint64_t offset = (uint64_t)place * HANDLE_UNIT;
    memset((uint8_t *)bytes + size, 0, count * PAGE - size);
    for (size_t done = 0; done < count; done += PAGES_PER_TASK) {
        const uint8_t *start = (const uint8_t *)bytes + done * PAGE;
        size_t length = MIN(count - done, PAGES_PER_TASK);
        uint64_t digests[PAGES_PER_TASK];
        for (size_t i = 0; i < length; i++)
            digests[i] = digest_of_page(start + i * PAGE);
        int failure = write_at(store->descriptor, offset + done * PAGE, start, length * PAGE) ? 0 : errno;
        pthread_mutex_lock(&lock);
        memcpy(&store->digests.items[offset / PAGE + done], digests, length * sizeof *digests);
        store->failure = failure ? failure : store->failure;
        pthread_mutex_unlock(&lock);
    }
}

void store_write(struct store *store, handle place, const void *bytes, size_t size)
{
    FOR_EACH_PART_OF_PAGE(part, (uint64_t)place * HANDLE_UNIT, size) {
        const uint8_t *wanted = (const uint8_t *)bytes + part.done;
        if (memcmp(reach(store, part.offset, part.size, PAGE_CHECKED), wanted, part.size) != 0)
            memcpy(reach(store, part.offset, part.size, PAGE_CHANGED), wanted, part.size);
    }
}

void store_replace(struct store *store, struct span *span, const void *bytes, size_t size)
{
    void *fresh = NULL;
    pthread_mutex_lock(&lock);
    if (size > span->capacity) {
        span->capacity = span->start ? size + size / 4 : size;
        fresh = store_append(store, MAX(span->capacity, size), &span->start);
    } else {
        store_write(store, span->start, bytes, size);
    }
    pthread_mutex_unlock(&lock);
    if (fresh)
        memcpy(fresh, bytes, size);
    span->size = size;
}

struct span store_text(struct store *store, const char *text)
{
    struct span span = { 0 };
    if (text)
        store_replace(store, &span, text, strlen(text) + 1);
    return span;
}

static void digest_pages(void *context, size_t begin, size_t end)
{
    const struct store *store = context;
    for (size_t i = begin; i < end; i++) {
        if (store->pages.items[i].state == PAGE_CHANGED)
            store->digests.items[i] = digest_of_page(store->pages.items[i].bytes);
    }
}

static bool write_store(struct store *store, int descriptor, bool only_changes)
{
    size_t count = divide_rounding_up(store->end, PAGE);
    RESERVE(&store->digests, count);
    parallel_for_ranges(count, PAGES_PER_TASK, digest_pages, store);
    numbered_page_vector pages = { 0 };
    for (size_t i = 1; i < count; i++) {
        if (!only_changes || store->pages.items[i].state == PAGE_CHANGED)
            PUSH(&pages, (struct numbered_page){ i, store->pages.items[i].bytes });
    }
    struct store_header header = { .page_count = count, .root = store->root };
    memcpy(header.signature, signature, sizeof signature);
    header.digest = digest_of_store(&header, store->digests.items);
    return write_pages(descriptor, &pages, count * PAGE)
           && write_at(descriptor, count * PAGE, store->digests.items, count * sizeof(uint64_t))
           && write_at(descriptor, 0, &header, sizeof header);
}

bool save_store(struct store *store, const struct entry *entry, bool came_from_there, mode_t mode)
{
    errno = store->has_overflowed ? EFBIG : store->failure;
    if (errno)
        return false;
    if (came_from_there && store->may_change_in_place)
        return write_store(store, store->descriptor, true);
    int descriptor = store->is_created ? store->descriptor : create_file(entry, mode);
    return descriptor >= 0 && write_store(store, descriptor, store->is_created) && close(descriptor) == 0;
}
