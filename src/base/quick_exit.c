/* When a process exits, one thread unmaps its memory and frees the pages of the output that it replaced.
 * After a large link that is a tenth of the time. The kernel does it when their last user goes, so a process
 * that shares them and outlives the linker spares the caller that wait.
 *
 * Such a process is an orphan, and would stay a zombie for ever in a container whose first process collects
 * none. There, all threads share the work before the exit instead. */
#include "base/quick_exit.h"

#include "base/arena.h"
#include "base/host.h"
#include "base/mapped_file.h"
#include "base/numbers.h"
#include "base/sanitizers.h"
#include "base/scheduler.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    /* Each madvise call interrupts the other processors, so small mappings are best left to the exit. */
    SMALLEST_PART = MIB,
    LARGEST_PART = 32 * MIB,
    ORPHAN_STACK_SIZE = 64 * KIB,
};

/* Linux gives the PID namespace of the machine itself this inode number (PID_NS_INIT_INO). */
static const ino_t initial_pid_namespace = 0xeffffffc;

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

static bool can_leave_orphan(void)
{
    /* valgrind, which announces itself by LD_PRELOAD, and TSan cannot follow two processes in one memory. */
    if (THREAD_SANITIZER || getenv("LD_PRELOAD"))
        return false;
    struct stat pid_namespace;
    return stat("/proc/self/ns/pid", &pid_namespace) == 0 && pid_namespace.st_ino == initial_pid_namespace;
}

/* The orphan must not hold a pipe or a lock for which someone waits once the linker has gone. */
static bool close_all_but_old_files(void)
{
    for (size_t i = 0; i < old_files.count; i++)
        dup2(old_files.items[i], (int)i);
    return syscall(SYS_close_range, old_files.count, ~0U, 0) == 0;
}

/* It shares the linker's thread-local storage, so it makes only bare system calls. */
static int outlive_linker(void *context)
{
    const int *lifeline = context;
    syscall(SYS_close, lifeline[1]);
    char byte;
    syscall(SYS_read, lifeline[0], &byte, 1); /* This ends when the linker's last thread has gone. */
    return 0;
}

void exit_leaving_cleanup(int status)
{
    static int lifeline[2];
    if (scheduler_thread_count() == 1 || !can_leave_orphan())
        exit_quickly(status);
    char *stack = allocate(ORPHAN_STACK_SIZE);
    if (close_all_but_old_files() && pipe(lifeline) == 0)
        clone(outlive_linker, stack + ORPHAN_STACK_SIZE, CLONE_VM, lifeline);
    _exit(status);
}
