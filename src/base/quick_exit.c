/* When a process exits, one thread unmaps its inputs and frees the pages of the output that it replaced.
 * After a large link that is a twentieth of the time, so all threads share the work first.
 *
 * A process that outlived the linker could hide the wait altogether, but it would be an orphan, and stay a
 * zombie for ever in a container whose first process collects none. */
#include "base/quick_exit.h"

#include "base/mapped_file.h"
#include "base/numbers.h"
#include "base/scheduler.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    /* Each madvise call interrupts the other processors, so small mappings are best left to the exit. */
    SMALLEST_PART = MIB,
    LARGEST_PART = 32 * MIB,
};

static VECTOR(int) old_files;

void release_at_exit(const char *path)
{
    int descriptor = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor >= 0)
        PUSH(&old_files, descriptor);
}

static void close_old_file(void *unused, size_t index)
{
    (void)unused;
    close(old_files.items[index]);
}

static void unload_part(void *context, size_t offset)
{
    const struct mapped_file *file = context;
    unload_pages(file, file->bytes + offset, MIN(file->size - offset, LARGEST_PART));
}

void exit_quickly(int status)
{
    if (scheduler_thread_count() > 1) {
        struct task_group group = { 0 };
        for (size_t i = 0; i < old_files.count; i++)
            spawn(&group, close_old_file, NULL, i);
        file_vector files = files_of_at_least(SMALLEST_PART);
        FOR_EACH(file, &files) {
            for (size_t offset = 0; offset < (*file)->size; offset += LARGEST_PART)
                spawn(&group, unload_part, (void *)*file, offset);
        }
        wait_for(&group);
    }
    _exit(status);
}
