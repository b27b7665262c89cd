/* The kernel frees an address space, and a deleted file's pages, when their last user goes: tens of
 * milliseconds after a large link. A process that shares both and outlives us takes that wait. */
#include "base/quick_exit.h"

#include "base/arena.h"
#include "base/numbers.h"
#include "base/sanitizers.h"

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    STACK_SIZE = 64 * KIB
};

static int lifeline[2];

/* Shares the caller's thread-local storage, so it makes only bare system calls. */
static int outlive_linker(void *unused)
{
    (void)unused;
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        syscall(SYS_close, descriptor);
    syscall(SYS_close, lifeline[1]);
    char byte;
    syscall(SYS_read, lifeline[0], &byte, 1); /* Ends when the linker's last thread has gone. */
    return 0;
}

void exit_leaving_cleanup(int status)
{
    /* TSan takes any clone for a fork, and would reset its state in the memory that both processes share. */
    if (!THREAD_SANITIZER && pipe(lifeline) == 0 && lifeline[0] > STDERR_FILENO)
        clone(outlive_linker, (char *)allocate(STACK_SIZE) + STACK_SIZE, CLONE_VM, NULL);
    _exit(status);
}
