#include "base/diagnostics.h"
#include "base/jobserver.h"
#include "base/quick_exit.h"
#include "base/resources.h"
#include "base/standard_streams.h"
#include "base/text.h"
#include "layout/default_script.h"
#include "link.h"
#include "options/parse.h"
#include "read/destinations.h"
#include "relink/concurrent/pending.h"
#include "relink/deferred/link_deferred.h"
#include "relink/deferred/write_stub.h"
#include "report/reports.h"
#include "run/run_build.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

static bool wants_colour(const struct options *options)
{
    if (options->colour != CHOICE_DEFAULT)
        return options->colour == CHOICE_YES;
    const char *refusal = getenv("NO_COLOR");
    return (!refusal || !*refusal) && isatty(STDERR_FILENO);
}

static void configure_messages(const struct options *options)
{
    diagnostics_configure((struct diagnostic_settings){
        .fatal_warnings = options->fatal_warnings,
        .hide_warnings = options->hide_warnings,
        .colour = wants_colour(options),
        .error_limit = options->error_limit,
    });
}

static bool link_as_recorded(const struct options *options)
{
    configure_messages(options);
    return link_program(options);
}

static int run(int argument_count, char **arguments)
{
    prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0); /* The setting is inherited, and the arena counts on huge pages. */
    signal(SIGXFSZ, SIG_IGN);              /* A size limit then gives an error that can be explained. */
    reserve_standard_streams();
    struct options options;
    bool parsed = parse_options(&options, argument_count, arguments);
    configure_messages(&options);
    warn_of_unknown_keywords(&options);
    const char *start_directory = options.directory ? getcwd(NULL, 0) : NULL;
    if (options.directory && chdir(options.directory) != 0)
        report_error("cannot change to the directory %s: %s", options.directory, strerror(errno));
    if (!diagnostics_flush() || !parsed)
        return EXIT_FAILURE;
    if ((options.printed_version || options.reports.output_format || options.trace_search)
        && !has_input_files(&options)) {
        const struct target *target = options.emulation ? find_target(options.emulation) : NULL;
        target = target ? target : default_target();
        if (options.prints_script)
            print_default_script(&options, target);
        report_output_format(&options, target);
        flush_standard_output();
        return EXIT_SUCCESS;
    }

    /* An update opens too few inputs to reach the usual check. */
    bool is_harmless = options.incremental.mode == INCREMENTAL_OFF || reports_spare_binaries(&options);
    if (!is_harmless || (!options.deferred_stub && !wait_for_pending_inputs(&options))) {
        diagnostics_flush();
        return EXIT_FAILURE;
    }

    bool succeeded = options.deferred_stub ? link_deferred(options.deferred_stub, link_as_recorded)
                     : options.deferred    ? write_stub(&options, argument_count, arguments, start_directory)
                                           : link_program(&options);
    int status = diagnostics_flush() && succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
    fflush(NULL);
    return_job_tokens();
    /* An orphan would hold the locks and leases that the next incremental or deferred link needs. */
    if (options.incremental.mode != INCREMENTAL_OFF || options.deferred_stub || options.cleans_up_itself)
        exit_quickly(status);
    exit_leaving_cleanup(status);
}

static struct {
    int count;
    char **words;
} command;

static void run_command(void)
{
    exit(run(command.count, command.words));
}

int main(int argument_count, char **arguments)
{
    /* This comes first, so that the build inherits none of the settings that a link makes. */
    if (argument_count > 1 && text_equals(arguments[1], "--run"))
        run_build(arguments + 2);
    take_requested_name();
    command.count = argument_count;
    command.words = arguments;
    run_within_limits(run_command);
}
