/* The options for messages, threads, --help and --version. */
#include "base/standard_streams.h"
#include "base/text.h"
#include "options/help.h"
#include "options/parse.h"
#include "options/table.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void exit_after_printing(void)
{
    flush_standard_output();
    exit(0);
}

static const char *show_help(struct options *options, const char *format)
{
    (void)options;
    if (!format)
        print_help();
    else if (text_equals(format, "man"))
        print_manual_options();
    else if (text_equals(format, "markdown"))
        print_options_page();
    else
        return "the other formats are man and markdown";
    exit_after_printing();
}

static const char *show_version_and_exit(struct options *options, const char *unused)
{
    (void)options;
    (void)unused;
    print_version(VERSION_WITH_RELEASE);
    exit_after_printing();
}

static const char *show_version(struct options *options, const char *unused)
{
    (void)unused;
    print_version(VERSION_BANNER_ONLY);
    options->printed_version = true;
    return NULL;
}

static const char *show_sysroot(struct options *options, const char *unused)
{
    (void)unused;
    printf("%s\n", options->sysroot ? options->sysroot : "");
    exit_after_printing();
}

static const char *show_version_and_targets(struct options *options, const char *unused)
{
    (void)unused;
    print_version(VERSION_WITH_TARGETS);
    options->printed_version = true;
    return NULL;
}

static const char *use_threads(struct options *options, const char *count)
{
    options->threads = true;
    return count ? parse_number(count, 10, &options->thread_count) : NULL;
}

static const char *use_demangling(struct options *options, const char *style)
{
    options->demangle = !style || !text_equals(style, "none");
    return NULL;
}

static const char *use_colour(struct options *options, const char *when)
{
    int choice = find_choice("auto|always|never", when ? when : "always");
    options->colour = MAX(choice, 0);
    return choice < 0 ? "it takes auto, always or never" : NULL;
}

static const char *set_time_trace(struct options *options, const char *path)
{
    options->time_trace = path ? path : "";
    return NULL;
}

static const char *follow_gold(struct options *options, const char *unused)
{
    (void)unused;
    options->gold_rules = all_gold_rules();
    return NULL;
}

static const char *refuse_late_run(struct options *options, const char *unused)
{
    (void)options;
    (void)unused;
    return "it must come first, as in gild --run [OPTION...] -- COMMAND...";
}

static const struct option_row rows[] = {
    HANDLER("help target-help", "[man|markdown]", show_help, "List the options", NOT_IN_OUTPUT),
    HANDLER("version", NULL, show_version_and_exit, "Print the version and stop", NOT_IN_OUTPUT),
    HANDLER("v", NULL, show_version, "Print the version, then link if there are inputs", NOT_IN_OUTPUT),
    HANDLER("V", NULL, show_version_and_targets, "Like -v, and also list the targets", NOT_IN_OUTPUT),
    HANDLER("print-sysroot", NULL, show_sysroot, "Print the directory of an earlier --sysroot, and stop",
            NOT_IN_OUTPUT),
    HANDLER("run", NULL, refuse_late_run,
            "As the first option: run the command after -- so that its links go to gild, with the other "
            "options added",
            NOT_IN_OUTPUT),
    HANDLER("z", "KEYWORD", parse_keyword, "Set one of the -z options of this list", UPDATABLE),
    HANDLER("gold-rules", NULL, follow_gold,
            "Follow gold where it differs from GNU ld, as under a name that ends in gold", UPDATABLE),
    HANDLER("threads", "[COUNT]", use_threads, "Use threads (default); they never change the output",
            NOT_IN_OUTPUT),
    FLAG("no-threads", threads, false, "Use one thread", NOT_IN_OUTPUT),
    NUMBER("thread-count thread-count-initial thread-count-middle thread-count-final", "COUNT", thread_count,
           "Use COUNT threads (default: one per processor up to 32, if the link is large enough)",
           NOT_IN_OUTPUT),
    HANDLER("demangle", "[STYLE]", use_demangling, "Show source-level names in messages (default)",
            NOT_IN_OUTPUT),
    FLAG("no-demangle", demangle, false, "Show mangled names in messages", NOT_IN_OUTPUT),
    FLAG("noinhibit-exec", output_despite_errors, true,
         "Make undefined and duplicate symbols warnings, and write the output", UPDATABLE),
    SWITCH("fatal-warnings", fatal_warnings, "Make warnings errors", UPDATABLE),
    FLAG("w no-warnings", hide_warnings, true, "Print no warnings", UPDATABLE),
    NUMBER("error-limit", "COUNT", error_limit, "Print at most COUNT errors; 0 prints all (default: 20)",
           NOT_IN_OUTPUT),
    TEXT("error-handling-script", "PROGRAM", error_script,
         "For each such error, run PROGRAM undefined-symbol NAME or PROGRAM missing-lib NAME", NOT_IN_OUTPUT),
    TEXT("C directory", "DIR", directory, "Change to DIR once the command line has been read", NOT_IN_OUTPUT),
    HANDLER("color-diagnostics", "[auto|always|never]", use_colour,
            "Colour messages (default: on a terminal, unless NO_COLOR is set)", NOT_IN_OUTPUT),
    MODE("no-color-diagnostics", colour, CHOICE_NO, "Never colour messages", NOT_IN_OUTPUT),
    FLAG("no-fork", cleans_up_itself, true,
         "Release memory and files before exiting, so that no process outlives the linker", NOT_IN_OUTPUT),
    FLAG("fork", cleans_up_itself, false, "After a large link, leave that to another process (default)",
         NOT_IN_OUTPUT),
    FLAG("perf", statistics, true, "The same as --stats", NOT_IN_OUTPUT),
    FLAG("stats", statistics, true, "Print the time and memory of each phase", NOT_IN_OUTPUT),
    HANDLER("time-trace", "[FILE]", set_time_trace,
            "Write what each thread did and when, as Chrome trace JSON (default: OUTPUT.time-trace)",
            NOT_IN_OUTPUT),
    END_OF_ROWS,
};

const struct option_topic general_options = { "Messages and threads", rows, NULL };
