#include "base/standard_streams.h"

#include "base/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void reserve_standard_streams(void)
{
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) >= 0)
            continue;
        /* Lost messages are harmless, but printing a report must still fail, so stdout is opened
         * read-only. */
        int filler = open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
        if (filler >= 0 && filler != stream) {
            dup2(filler, stream);
            close(filler);
        }
    }
}

void flush_standard_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fatal("cannot write to standard output: %s", strerror(errno));
}
