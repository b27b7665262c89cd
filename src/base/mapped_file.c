#include "base/mapped_file.h"

#include "base/arena.h"
#include "base/cleanup.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "base/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Copying a small file costs less than mapping it, faulting it in and unmapping it. */
    LARGEST_COPIED_FILE = 32 * KIB,
    /* Linux allows a process 65,530 mappings by default. */
    MAX_MAPPINGS = 60000,
    LARGEST_STREAM = 1024 * MIB,
};

struct mapping {
    const struct mapped_file *file;
    const struct mapping *next;
};

static const struct mapping *_Atomic mappings;
static atomic_uint mapping_count;

static void print_in_signal_handler(const char *text)
{
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        abandon_link();
}

/* A mapped page that is no longer in its file raises SIGBUS. */
static void handle_bus_error(int number, siginfo_t *details, void *unused)
{
    (void)unused;
    static atomic_flag handled = ATOMIC_FLAG_INIT;
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next) {
        if ((uintptr_t)details->si_addr - (uintptr_t)mapping->file->bytes >= mapping->file->size)
            continue;
        while (atomic_flag_test_and_set(&handled))
            pause();
        print_in_signal_handler("gild: error: ");
        print_in_signal_handler(mapping->file->path);
        print_in_signal_handler(": the file shrank or became unreadable during the link\n");
        abandon_link();
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_bus_errors(void)
{
    struct sigaction action = { .sa_sigaction = handle_bus_error, .sa_flags = SA_SIGINFO };
    sigaction(SIGBUS, &action, NULL);
}

static bool map_contents(struct mapped_file *file, int descriptor, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_bus_errors);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return false;
    file->bytes = bytes;
    file->size = size;
    return true;
}

/* `expected` is zero for a stream of unknown size. */
static bool copy_contents(struct mapped_file *file, int descriptor, size_t expected)
{
    size_t capacity = expected ? expected : 4 * KIB;
    uint8_t *bytes = allocate(capacity);
    while (!expected || file->size < expected) {
        if (file->size == capacity) {
            if (capacity >= LARGEST_STREAM) {
                errno = EFBIG;
                return false;
            }
            capacity *= 2;
            bytes = memcpy(allocate(capacity), bytes, file->size);
        }
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, bytes + file->size, capacity - file->size));
        if (count < 0)
            return false;
        if (count == 0)
            break;
        file->size += count;
    }
    file->bytes = bytes;
    return true;
}

static bool load_contents(struct mapped_file *file, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    file->identity = (struct file_identity){ status.st_dev, status.st_ino };
    uint64_t size = S_ISREG(status.st_mode) ? status.st_size : 0;
    if (size > PTRDIFF_MAX) {
        errno = EFBIG;
        return false;
    }
    if (size > LARGEST_COPIED_FILE && mapping_count++ < MAX_MAPPINGS)
        return map_contents(file, descriptor, size);
    return copy_contents(file, descriptor, size);
}

const struct mapped_file *map_file(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct mapped_file *file = NEW(struct mapped_file);
    file->path = path;
    bool loaded = load_contents(file, descriptor);
    int cause = errno;
    close(descriptor);
    errno = cause;
    if (!loaded)
        return NULL;
    struct mapping *mapping = NEW(struct mapping);
    *mapping = (struct mapping){ file, mappings };
    while (!atomic_compare_exchange_weak(&mappings, &mapping->next, mapping))
        continue;
    return file;
}

const struct mapped_file *const *files_read(size_t *count)
{
    VECTOR(const struct mapped_file *) files = { 0 };
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next)
        PUSH(&files, mapping->file);
    *count = files.count;
    return files.items;
}

const char *text_of_file(const struct mapped_file *file)
{
    char *text = copy_text((const char *)file->bytes, file->size);
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) {
        report_error("%s: the file is in UTF-16; save it as UTF-8", file->path);
        return NULL;
    }
    if (strlen(text) != file->size) {
        report_error("%s: not a text file (or in UTF-16): byte %zu is zero", file->path, strlen(text));
        return NULL;
    }
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? '\r' : '\n';
    return starts_with(text, "\xef\xbb\xbf") ? text + 3 : text;
}

const char *read_text_file(const char *path, const char *role)
{
    const struct mapped_file *file = map_file(path);
    if (!file) {
        report_error("cannot read %s %s: %s", role, path, strerror(errno));
        return NULL;
    }
    return text_of_file(file);
}
