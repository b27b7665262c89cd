#include "base/error_script.h"

#include "base/diagnostics.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void run_error_script(const char *script, const char *kind, const char *name)
{
    if (!script)
        return;
    const char *arguments[] = { script, kind, name, NULL };
    pid_t child;
    int status = 0;
    int failure = posix_spawnp(&child, script, NULL, NULL, (char **)arguments, environ);
    while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (failure)
        report(SEVERITY_NOTE, "cannot run --error-handling-script %s: %s", script, strerror(failure));
    else if (status)
        report(SEVERITY_NOTE, "--error-handling-script %s failed for %s", script, name);
}
