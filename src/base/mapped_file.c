#include "base/mapped_file.h"

#include "base/arena.h"
#include "base/cleanup.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "base/resources.h"
#include "base/sanitizers.h"
#include "base/string_map.h"
#include "base/substitutes.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Copying a small file costs less than mapping it, faulting it in and unmapping it. */
    LARGEST_COPIED_FILE = 32 * KIB,
    /* Linux allows a process 65,530 mappings by default. The last ones are saved for files too large to
     * copy. */
    PLENTIFUL_MAPPINGS = 50000,
    LARGEST_FILE_COPIED_IN_NEED = MIB,
    /* A single page fault maps this much anyway. */
    SMALLEST_ADVISED_RANGE = 64 * KIB,
    LARGEST_STREAM = 1024 * MIB,
    /* A character device is either a terminal or endless, so its limit is lower. */
    LARGEST_CHARACTER_DEVICE = 16 * MIB,
    MAPPINGS_PER_BATCH = 128,
};

struct mapping {
    const struct mapped_file *file;
    const struct mapping *next;
    bool is_listed;
};

/* A file name that was not found in any of these directories. */
struct absent_name {
    const char *name;
    const char *const *directories;
    size_t directory_count;
    const struct absent_name *next;
};

static const struct absent_name *_Atomic absent_names;
static const struct mapping *_Atomic mappings;
static const struct mapping *_Atomic absences; /* Only the path of each file is set. */
static const struct mapping *_Atomic streams;
static atomic_uint mapping_count;
static struct sigaction earlier_bus_action;
static struct sigaction earlier_segment_action;
static struct {
    file_vector files;
    struct string_map by_path;
} ahead;

static void print_in_signal_handler(const char *text)
{
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        abandon_link();
}

/* Safe in a signal handler. A file that was replaced under its name still has its old bytes. */
static void stop_if_changed(const struct mapped_file *file, bool is_unreadable)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    const struct file_identity *then = &file->identity;
    struct file_identity now;
    bool has_changed = file->is_mapped && identify_file(file->path, &now) && is_same_inode(&now, then)
                       && !is_same_but_for_ctime(&now, then);
    if (!has_changed && !is_unreadable)
        return;
    while (atomic_flag_test_and_set(&reported))
        pause();
    print_in_signal_handler("gild: error: ");
    print_in_signal_handler(file->path);
    print_in_signal_handler(has_changed ? ": the file changed during the link\n"
                                        : ": the file shrank or became unreadable during the link\n");
    abandon_link();
}

void stop_if_inputs_changed(void)
{
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next) {
        if (mapping->is_listed)
            stop_if_changed(mapping->file, false);
    }
}

/* A mapped page that is no longer in its file raises SIGBUS, and bytes that change after they were checked
 * can raise SIGSEGV. Any other fault goes to the handler that was there before. */
static void handle_fault(int number, siginfo_t *details, void *unused)
{
    (void)unused;
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next) {
        bool is_inside = (uintptr_t)details->si_addr - (uintptr_t)mapping->file->bytes < mapping->file->size;
        stop_if_changed(mapping->file, number == SIGBUS && is_inside);
    }
    sigaction(number, number == SIGBUS ? &earlier_bus_action : &earlier_segment_action, NULL);
    if (details->si_code <= 0)
        raise(number); /* Another process sent the signal, so returning would not raise it again. */
}

static void catch_faults(void)
{
    struct sigaction action = { .sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK };
    sigaction(SIGBUS, &action, &earlier_bus_action);
    sigaction(SIGSEGV, &action, &earlier_segment_action);
}

static bool map_contents(struct mapped_file *file, int descriptor, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_faults);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return false;
    ASAN_POISON_MEMORY_REGION((char *)bytes + size, align_up(size, getpagesize()) - size);
    /* This makes the kernel read from the disk in large requests. */
    if (size >= HUGE_PAGE && wants_huge_pages())
        madvise(bytes, size, MADV_HUGEPAGE);
    file->bytes = bytes;
    file->size = size;
    file->is_mapped = true;
    return true;
}

/* Copied files are left alone, because MADV_DONTNEED would lose their contents. */
static void advise(const struct mapped_file *file, const void *bytes, size_t size, int advice)
{
    if (size < SMALLEST_ADVISED_RANGE || !file || !file->is_mapped)
        return;
    size_t offset = (uintptr_t)bytes - (uintptr_t)file->bytes;
    size_t into_page = offset % getpagesize();
    if (range_fits(offset, size, file->size))
        madvise((void *)(file->bytes + offset - into_page), size + into_page, advice);
}

void load_pages(const struct mapped_file *file, const void *bytes, size_t size)
{
    advise(file, bytes, size, MADV_POPULATE_READ);
}

void unload_pages(const struct mapped_file *file, const void *bytes, size_t size)
{
    advise(file, bytes, size, MADV_DONTNEED);
}

/* Reads until `bytes` holds `wanted` bytes or the file ends. */
static bool read_up_to(struct mapped_file *file, int descriptor, uint8_t *bytes, size_t wanted)
{
    while (file->size < wanted) {
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, bytes + file->size, wanted - file->size));
        if (count <= 0)
            return count == 0;
        file->size += count;
    }
    return true;
}

static bool copy_contents(struct mapped_file *file, int descriptor, size_t size)
{
    uint8_t *bytes = allocate(size);
    file->bytes = bytes;
    return read_up_to(file, descriptor, bytes, size);
}

/* The buffer is not in the arena, which would keep every size that it has outgrown. */
static bool copy_stream(struct mapped_file *file, int descriptor, size_t limit)
{
    uint8_t *buffer = NULL;
    bool is_readable = true;
    for (size_t capacity = 0; is_readable && file->size == capacity;) {
        if (capacity > limit)
            fatal("cannot read %s: it gives over %zu MiB, the limit for its kind of pipe or device",
                  file->path, limit / MIB);
        capacity = MIN(2 * capacity + 4 * KIB, limit + 1);
        uint8_t *grown = realloc(buffer, capacity);
        if (!grown)
            fatal("cannot read %s: not enough memory", file->path);
        buffer = grown;
        is_readable = read_up_to(file, descriptor, buffer, capacity);
    }
    int cause = errno;
    file->bytes = copy_of(buffer, file->size);
    free(buffer);
    errno = cause;
    return is_readable;
}

static bool load_contents(struct mapped_file *file, int descriptor)
{
    int64_t now = file_clock();
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    file->identity = identity_from_status(&status);
    file->was_settled = is_settled(&file->identity, now);
    file->is_regular = S_ISREG(status.st_mode);
    uint64_t size = file->is_regular ? status.st_size : 0;
    if (size > PTRDIFF_MAX) {
        errno = EFBIG;
        return false;
    }
    if (size == 0)
        return copy_stream(file, descriptor,
                           S_ISCHR(status.st_mode) ? LARGEST_CHARACTER_DEVICE : LARGEST_STREAM);
    if (size > LARGEST_COPIED_FILE
        && (mapping_count++ < PLENTIFUL_MAPPINGS || size > LARGEST_FILE_COPIED_IN_NEED))
        return map_contents(file, descriptor, size);
    return copy_contents(file, descriptor, size);
}

/* The entries lie together, so that a walk over many does not wait for memory at each. */
static void add_mapping(const struct mapping *_Atomic *list, struct mapping entry)
{
    static _Thread_local struct mapping *batch;
    static _Thread_local size_t taken;
    if (taken % MAPPINGS_PER_BATCH == 0)
        batch = NEW_ARRAY(struct mapping, MAPPINGS_PER_BATCH);
    struct mapping *mapping = &batch[taken++ % MAPPINGS_PER_BATCH];
    *mapping = entry;
    while (!atomic_compare_exchange_weak(list, &mapping->next, mapping))
        continue;
}

static bool open_and_load(struct mapped_file *file)
{
    const char *path = file_for_input(file->path);
    errno = ENOENT;
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    bool loaded = load_contents(file, descriptor);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return loaded;
}

static const struct mapped_file *load_file(const char *path, bool is_listed)
{
    /* A thread that runs out of descriptors waits until no other thread holds one, and tries again. */
    static pthread_rwlock_t descriptors = PTHREAD_RWLOCK_INITIALIZER;
    struct mapped_file file = { .path = path };
    pthread_rwlock_rdlock(&descriptors);
    int cause = open_and_load(&file) ? 0 : errno;
    pthread_rwlock_unlock(&descriptors);
    if (cause == EMFILE) {
        pthread_rwlock_wrlock(&descriptors);
        cause = open_and_load(&file) ? 0 : errno;
        pthread_rwlock_unlock(&descriptors);
    }
    /* A library search would take these errors to mean that the file is absent, and go on to the wrong
     * one. */
    if (is_listed && (cause == EMFILE || cause == ENFILE || cause == ENOMEM || cause == EIO))
        fatal("cannot read %s: %s", path, strerror(cause));
    errno = cause;
    if (cause)
        return NULL;
    const struct mapped_file *loaded = copy_of(&file, sizeof file);
    add_mapping(&mappings, (struct mapping){ .file = loaded, .is_listed = is_listed });
    if (!loaded->is_regular)
        add_mapping(&streams, (struct mapping){ .file = loaded });
    return loaded;
}

/* A pipe must not be read twice: the second read would find it empty, or wait for ever. */
static const struct mapped_file *find_loaded_file(const char *path)
{
    for (const struct mapping *stream = streams; stream; stream = stream->next) {
        if (text_equals(stream->file->path, path))
            return stream->file;
    }
    return string_map_find(&ahead.by_path, path, strlen(path));
}

const struct mapped_file *map_file(const char *path)
{
    const struct mapped_file *file = find_loaded_file(path);
    if (file)
        add_mapping(&mappings, (struct mapping){ .file = file, .is_listed = true });
    else if (!(file = load_file(path, true)))
        note_absent_path(path);
    return file;
}

const struct mapped_file *map_file_ahead(const char *path)
{
    struct stat status;
    if (string_map_find(&ahead.by_path, path, strlen(path)) || stat(path, &status) != 0
        || !S_ISREG(status.st_mode))
        return NULL;
    const struct mapped_file *file = load_file(path, false);
    if (file) {
        *string_map_slot(&ahead.by_path, path, strlen(path)) = (void *)file;
        PUSH(&ahead.files, file);
    }
    return file;
}

bool confirm_files_mapped_ahead(void)
{
    FOR_EACH(file, &ahead.files) {
        struct file_identity now;
        if (!identify_file((*file)->path, &now) || !is_same_identity(&now, &(*file)->identity)) {
            memset(&ahead, 0, sizeof ahead);
            return false;
        }
    }
    return true;
}

const struct mapped_file *map_unlisted_file(const char *path)
{
    return load_file(path, false);
}

void note_absent_path(const char *path)
{
    int cause = errno;
    struct mapped_file *file = NEW(struct mapped_file);
    file->path = path;
    add_mapping(&absences, (struct mapping){ .file = file, .is_listed = true });
    errno = cause;
}

void note_absent_from(const char *const *directories, size_t count, const char *name)
{
    struct absent_name *entry = NEW(struct absent_name);
    *entry = (struct absent_name){ name, directories, count, NULL };
    while (!atomic_compare_exchange_weak(&absent_names, &entry->next, entry))
        continue;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp((*(const struct mapped_file *const *)left)->path,
                  (*(const struct mapped_file *const *)right)->path);
}

static file_vector list_distinct(const struct mapping *list)
{
    file_vector files = { 0 };
    for (const struct mapping *mapping = list; mapping; mapping = mapping->next) {
        if (mapping->is_listed)
            PUSH(&files, mapping->file);
    }
    if (files.count)
        qsort((void *)files.items, files.count, sizeof(const struct mapped_file *), compare_paths);
    size_t kept = 0;
    FOR_EACH(file, &files) {
        const struct mapped_file *last = kept ? files.items[kept - 1] : NULL;
        if (kept == 0 || !text_equals(last->path, (*file)->path)
            || !is_same_identity(&last->identity, &(*file)->identity))
            files.items[kept++] = *file;
        else if (!(*file)->was_settled)
            files.items[kept - 1] = *file;
    }
    files.count = kept;
    return files;
}

file_vector files_read(void)
{
    return list_distinct(mappings);
}

file_vector files_of_at_least(size_t size)
{
    file_vector files = { 0 };
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next) {
        if (mapping->file->size >= size)
            PUSH(&files, mapping->file);
    }
    return files;
}

string_vector paths_found_absent(void)
{
    for (const struct absent_name *entry = atomic_exchange(&absent_names, NULL); entry; entry = entry->next) {
        for (size_t i = 0; i < entry->directory_count; i++)
            note_absent_path(format_text("%s/%s", entry->directories[i], entry->name));
    }
    file_vector files = list_distinct(absences);
    string_vector paths = { 0 };
    FOR_EACH(file, &files)
        PUSH(&paths, (*file)->path);
    return paths;
}

/* A new file can get the inode number of a deleted one, such as a plugin's temporary object. The path alone
 * cannot tell that: after -C, a response file's leads nowhere either. */
bool was_read_from(const struct mapped_file *file, const struct file_identity *identity)
{
    if (!is_same_inode(&file->identity, identity))
        return false;
    if (is_same_but_for_ctime(&file->identity, identity))
        return true;
    struct file_identity now;
    return identify_file(file->path, &now) && is_same_inode(&now, identity);
}

bool has_been_read(const struct file_identity *identity)
{
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next) {
        if (mapping->is_listed && was_read_from(mapping->file, identity))
            return true;
    }
    return false;
}
