/* The stub: the small program that --deferred writes. It is not part of gild. It runs gild in a child process
 * and then executes the real program, so that gets this process's id, signals, descriptors and limits
 * untouched, and a debugger never sees the linker. A stub may outlive the release that wrote it, so all that
 * it expects of gild is that --link-deferred prints a path. */
#include "relink/deferred/stub.h"

#include "base/host.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CANNOT_START = 127, /* The status that the shell and the loader use for this. */
    MAX_ATTEMPTS = 20,
};

__asm__(".ident \"" PACKAGE_STRING " (deferred link)\"");

/* Not const, or the compiler would use the values that it sees here. */
struct linker_location gild_location = { .mark = LOCATION_MARK };

static _Noreturn void fail(const char *action, const char *object)
{
    fprintf(stderr, "gild: error: cannot %s %s: %s\n", action, object, strerror(errno));
    _exit(CANNOT_START);
}

static _Noreturn void become_linker(char *stub, int answer)
{
    if (dup2(answer, STDOUT_FILENO) < 0 || fcntl(STDOUT_FILENO, F_SETFD, 0) != 0)
        fail("start", gild_location.path);
    /* The caller's settings for the loader are meant for the program. */
    unsetenv("LD_PRELOAD");
    unsetenv("LD_AUDIT");
    if (gild_location.has_library_path)
        setenv("LD_LIBRARY_PATH", gild_location.library_path, true);
    execv(gild_location.path, (char *[]){ gild_location.path, "--link-deferred", stub, NULL });
    fail("run this program's linker,", gild_location.path);
}

/* Reads one line, to the end of the stream. */
static bool read_answer(int descriptor, char program[PATH_MAX])
{
    size_t size = 0;
    ssize_t count;
    while ((count = TEMP_FAILURE_RETRY(read(descriptor, program + size, PATH_MAX - size))) > 0)
        size += count;
    if (size == 0 || program[size - 1] != '\n')
        return false;
    program[size - 1] = '\0';
    return true;
}

static void update_program(char *stub, char program[PATH_MAX])
{
    /* If SIGCHLD were ignored, we would lose the child's status. Restoring the old action afterwards also
     * discards a SIGCHLD that is blocked and pending. */
    struct sigaction inherited;
    sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &inherited);
    int ends[2];
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0)
        fail("start", gild_location.path);
    if (child == 0)
        become_linker(stub, ends[1]);
    close(ends[1]);
    bool answered = read_answer(ends[0], program);
    close(ends[0]);
    int status;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        fail("wait for", gild_location.path);
    sigaction(SIGCHLD, &inherited, NULL);
    if (WIFSIGNALED(status))
        fprintf(stderr, "gild: error: %s: the link died of signal %d\n", stub, WTERMSIG(status));
    if (status != 0 || !answered)
        _exit(CANNOT_START);
}

static _Noreturn void fail_to_execute(const char *stub)
{
    if (errno != ENOEXEC)
        fail("run the program of", stub);
    fprintf(stderr,
            "gild: error: %s: this machine cannot run the program\n"
            "  hint: give an emulator the path that 'gild --link-deferred FILE' prints\n",
            stub);
    _exit(CANNOT_START);
}

/* Without --trace-children=yes, valgrind stops watching a process that executes another program, and would
 * silently miss all of its errors. To find out whether that would happen, the stub executes itself once. */
static void keep_valgrind_attached(const char *stub, char **arguments)
{
    static const char mark[] = "GILD_STUB_STARTED_UNDER_VALGRIND";
    const char *preloaded = getenv("LD_PRELOAD");
    bool is_under_valgrind = preloaded && strstr(preloaded, "/vgpreload_core-");
    bool is_second_start = getenv(mark) != NULL;
    if (is_second_start && !is_under_valgrind) {
        fprintf(stderr,
                "gild: error: %s is a stub from --deferred, so valgrind would not check the program\n"
                "  hint: use --trace-children=yes, or give valgrind the path that "
                "'gild --link-deferred FILE' prints\n",
                stub);
        _exit(CANNOT_START);
    }
    if (is_second_start) {
        unsetenv(mark);
    } else if (is_under_valgrind) {
        setenv(mark, "1", true);
        execv(stub, arguments);
        fail("restart", stub);
    }
}

/* The start-up code calls this in place of main, by way of --wrap. */
int start_stub(int count, char **arguments) __asm__("__wrap_main");
int start_stub(int count, char **arguments)
{
    (void)count;
    static char stub[PATH_MAX];
    static char program[PATH_MAX];
    if (readlink("/proc/self/exe", stub, sizeof stub - 1) < 0)
        fail("read", "/proc/self/exe");
    errno = EPERM;
    if (getauxval(AT_SECURE))
        fail("link with raised privileges for", stub);
    keep_valgrind_attached(stub, arguments);
    /* Another run may be replacing or patching the program. Asking gild again waits for that to finish. */
    int attempts = 0;
    do {
        update_program(stub, program);
        execv(program, arguments);
    } while ((errno == ENOENT || errno == ETXTBSY) && ++attempts < MAX_ATTEMPTS);
    fail_to_execute(stub);
}

/* Never called. It lets a debugger accept "break main", which moves to the real program when that starts. */
int main(void)
{
    return CANNOT_START;
}
