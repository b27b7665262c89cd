#include "relink/incremental/refusal.h"

#include "base/arena.h"
#include "base/cleanup.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "base/jobserver.h"
#include "base/quick_exit.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Shared between the two processes. */
static struct verdict {
    bool succeeded;
    char reason[4000];
    char summary[200];
} * verdict;

static int held_error_stream = -1;
static volatile sig_atomic_t running_attempt; /* Its process id, or zero. */

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->reason, sizeof verdict->reason, format, arguments);
    va_end(arguments);
    abandon_link();
}

void release_messages(void)
{
    dup2(held_error_stream, STDERR_FILENO);
    diagnostics_flush();
}

void leave_summary(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->summary, sizeof verdict->summary, format, arguments);
    va_end(arguments);
}

static _Noreturn void run_attempt(void (*attempt)(const void *), const void *context, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    leave_inherited_pages();
    held_error_stream = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (getppid() != parent || nowhere < 0 || dup2(nowhere, STDERR_FILENO) < 0)
        give_up("the update could not be started");
    attempt(context);
    verdict->succeeded = true;
    return_job_tokens();
    exit_quickly(0);
}

/* A link that is interrupted must not leave the update behind as an orphan. */
static void stop_attempt(const void *unused)
{
    (void)unused;
    if (running_attempt && kill(running_attempt, SIGTERM) == 0)
        waitpid(running_attempt, NULL, 0);
}

struct attempt try_in_own_process(void (*attempt)(const void *context), const void *context)
{
    verdict = mmap(NULL, sizeof *verdict, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t parent = getpid();
    fflush(NULL);
    pid_t child = verdict == MAP_FAILED ? -1 : fork();
    if (child < 0)
        return (struct attempt){ false, format_text("the update could not be started: %s", strerror(errno)) };
    if (child == 0)
        run_attempt(attempt, context, parent);
    running_attempt = child;
    on_abandon(stop_attempt, NULL);
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    running_attempt = 0;
    if (verdict->succeeded)
        return (struct attempt){ true, verdict->summary };
    return (struct attempt){ false, verdict->reason[0] ? verdict->reason : "the update ended early" };
}
