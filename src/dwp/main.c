#include "base/jobserver.h"
#include "base/quick_exit.h"
#include "base/resources.h"
#include "base/standard_streams.h"
#include "dwp/command.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    int count;
    char **words;
} command;

static void run_command(void)
{
    signal(SIGXFSZ, SIG_IGN); /* A size limit then gives an error that can be explained. */
    reserve_standard_streams();
    bool succeeded = run_dwp(command.count, command.words);
    fflush(NULL);
    return_job_tokens();
    exit_leaving_cleanup(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}

int main(int argument_count, char **arguments)
{
    command.count = argument_count;
    command.words = arguments;
    run_within_limits(run_command);
}
