/* The system as a fuzzed link sees it: it reads only below the current directory, its outputs get no name,
 * and it has no threads, signal handlers or plugins. prelude.h sends the linker's calls here. */
#include "system.h"

#include "dwp/command.h"

#include "base/arena.h"
#include "base/numbers.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    DISK_SIZE = 4 * MIB,
};

int gild_main(int argument_count, char **arguments);

static sigjmp_buf link_ended;
static int exit_status;
static int input = -1;

static int fail_with(int cause)
{
    errno = cause;
    return -1;
}

_Noreturn void confined_exit(int status)
{
    exit_status = status;
    siglongjmp(link_ended, 1);
}

int confined_open(const char *path, int flags, ...)
{
    if ((flags & O_ACCMODE) != O_RDONLY)
        return memfd_create("output", 0);
    if (path[0] == '/' || strstr(path, ".."))
        return fail_with(ENOENT);
    if (strcmp(basename(path), "input") != 0 && !strstr(path, ".o.dwp"))
        return open(path, O_RDONLY);
    lseek(input, 0, SEEK_SET);
    return dup(input);
}

/* In a copy, a read past the end of the file meets a red zone. */
void *confined_mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset)
{
    (void)address, (void)protection;
    void *copy = allocate(size);
    return (flags & MAP_ANONYMOUS) || pread(descriptor, copy, size, offset) >= 0 ? copy : MAP_FAILED;
}

int confined_ftruncate(int descriptor, off_t size)
{
    return (uint64_t)size <= DISK_SIZE ? ftruncate(descriptor, size) : fail_with(ENOSPC);
}

int confined_fallocate(int descriptor, int mode, off_t offset, off_t size)
{
    (void)mode;
    return confined_ftruncate(descriptor, (uint64_t)offset + size);
}

ssize_t confined_pwrite(int descriptor, const void *bytes, size_t size, off_t offset)
{
    return range_fits(offset, size, DISK_SIZE) ? pwrite(descriptor, bytes, size, offset) : fail_with(ENOSPC);
}

ssize_t confined_pwritev(int descriptor, const struct iovec *parts, int count, off_t offset)
{
    return offset < DISK_SIZE ? pwritev(descriptor, parts, count, offset) : fail_with(ENOSPC);
}

/* For calls that would wait, or change the process or the disk beyond the end of the link. */
int confined_refusal(void)
{
    return fail_with(EPERM);
}

int confined_linkat(void)
{
    return 0;
}

sighandler_t confined_signal(void)
{
    return SIG_DFL;
}

int confined_sigaction(void)
{
    return 0;
}

int confined_pthread_create(void)
{
    return EAGAIN;
}

void *confined_dlopen(void)
{
    return NULL;
}

const char *confined_dlerror(void)
{
    return "the fuzzer loads no plugin";
}

static void allow_changes(int rules, const char *path, uint64_t changes)
{
    struct landlock_path_beneath_attr rule = { changes, open(path, O_PATH | O_CLOEXEC) };
    if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
        err(1, "%s", path);
    close(rule.parent_fd);
}

/* This also covers calls that the linker may come to make, and that prelude.h does not list. */
void confine_to(const char *folder)
{
    uint64_t all = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1;
    uint64_t changes =
        all & ~(LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
    int rules = syscall(SYS_landlock_create_ruleset, &changes, sizeof changes, 0);
    if (rules < 0)
        err(1, "the fuzzer needs a kernel with Landlock");
    allow_changes(rules, folder, changes);
    allow_changes(rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_landlock_restrict_self, rules, 0) != 0)
        err(1, "cannot confine the fuzzer");
    close(rules);
}

int run_confined(int argument_count, char **arguments, const void *contents, size_t size)
{
    input = memfd_create("input", 0);
    if (write(input, contents, size) != (ssize_t)size)
        err(1, "cannot store the input");
    if (sigsetjmp(link_ended, 0) == 0)
        exit_status = strcmp(arguments[0], "dwp") == 0 ? !run_dwp(argument_count, arguments)
                                                       : gild_main(argument_count, arguments);
    closefrom(input);
    return exit_status;
}
