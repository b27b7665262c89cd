#include "dwp/command.h"

#include "base/diagnostics.h"
#include "base/jobserver.h"
#include "base/processors.h"
#include "base/scheduler.h"
#include "base/standard_streams.h"
#include "dwp/skeletons.h"
#include "dwp/write.h"
#include "options/response_file.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct dwp_command {
    const char *executable;
    const char *output;
    string_vector files;
    unsigned thread_count;
    bool is_verbose;
    bool only_verifies;
    const char *answer; /* What to print instead of doing anything. */
};

static const char usage[] =
    "Usage: dwp [OPTION...] [FILE...]\n"
    "Puts .dwo files, and packages of them, into one DWARF package.\n\n"
    "  -e, --exec EXE      Add the .dwo files that EXE refers to; the output defaults to EXE.dwp\n"
    "  -o, --output FILE   Write the package to FILE\n"
    "  --verify-only       Write nothing, but check that the package has every unit\n"
    "  --threads N         Use N threads\n"
    "  -v, --verbose       Print the name of each input\n"
    "  -h, --help          Print this help\n"
    "  -V, --version       Print the version\n"
    "  @FILE               Read more arguments from FILE";

enum {
    VERIFY_ONLY = 256,
    THREADS,
};

static unsigned parse_thread_count(const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1)
        report_error("--threads: '%s' is not a positive number", text);
    return MIN(count, MAX_THREADS);
}

static void parse_command(struct dwp_command *command, const string_vector *words)
{
    static const struct option long_options[] = {
        { "exec", required_argument, NULL, 'e' },
        { "output", required_argument, NULL, 'o' },
        { "verify-only", no_argument, NULL, VERIFY_ONLY },
        { "threads", required_argument, NULL, THREADS },
        { "thread-count", required_argument, NULL, THREADS },
        { "verbose", no_argument, NULL, 'v' },
        { "help", no_argument, NULL, 'h' },
        { "version", no_argument, NULL, 'V' },
        { 0 },
    };
    optind = 0;
    opterr = 0;
    /* The leading '-' has files returned in their places. */
    for (int option, word = 1;
         (option = getopt_long(words->count, (char *const *)words->items, "-e:o:vhV", long_options, NULL))
         != -1;
         word = optind) {
        switch (option) {
        case 1:
            PUSH(&command->files, optarg);
            break;
        case 'e':
            command->executable = optarg;
            break;
        case 'o':
            command->output = optarg;
            break;
        case VERIFY_ONLY:
            command->only_verifies = true;
            break;
        case THREADS:
            command->thread_count = parse_thread_count(optarg);
            break;
        case 'v':
            command->is_verbose = true;
            break;
        case 'h':
            command->answer = usage;
            return;
        case 'V':
            command->answer = "dwp (" PACKAGE_STRING "), replaces GNU dwp (GNU Binutils) 2.40";
            return;
        default:
            /* With musl we get libiberty's getopt, which cannot return ':' after a leading '-'. */
            if (optopt == 'e' || optopt == 'o' || optopt == THREADS)
                report_error("option %s needs an argument", words->items[word]);
            else
                report_error("unknown option %s\n  hint: dwp --help lists the options", words->items[word]);
            return;
        }
    }
    for (size_t word = optind; word < words->count; word++)
        PUSH(&command->files, words->items[word]);
    if (!command->executable && !command->files.count)
        report_error("no input files and no executable\n  hint: name .dwo files, or use -e");
    else if (!command->output && !command->executable)
        report_error("no output file\n  hint: name it with -o");
    else if (!command->output)
        command->output = join_texts(command->executable, ".dwp");
}

static void verify_unit(const struct package *package, const char *package_path, uint64_t id,
                        const char *path)
{
    if (!find_index_row(&package->units, id))
        report_error("%s: missing entry for the unit of %s (id 0x%016" PRIx64 ")", package_path, path, id);
}

static void verify_package(const struct dwp_command *command, const struct skeleton_list *skeletons)
{
    struct package package = { 0 };
    open_dwarf_path(&package.file, command->output, true);
    if (read_package(&package) && !is_package(&package.file))
        note_damage(&package.file, "it is not a package, as it has no .debug_cu_index");
    if (package.file.damage) {
        report_error("%s: %s", command->output, package.file.damage);
        return;
    }
    FOR_EACH(skeleton, &skeletons->units)
        verify_unit(&package, command->output, skeleton->id, skeleton->path);
    struct packing packing = { 0 };
    read_dwp_inputs(&packing, &command->files);
    FOR_EACH(input, &packing.inputs) {
        FOR_EACH(unit, &input->units) {
            if (!unit->is_type)
                verify_unit(&package, command->output, unit->id, input->path);
        }
    }
}

/* A package may be replaced by one that includes it. Any other input would be lost. */
static void protect_inputs(const struct dwp_command *command, const struct packing *packing)
{
    struct file_identity output;
    struct file_identity other;
    if (!identify_file(command->output, &output) || !has_been_read(&output))
        return;
    FOR_EACH(input, &packing->inputs) {
        if (is_package(&input->package.file) && identify_file(input->path, &other)
            && is_same_inode(&output, &other))
            return;
    }
    report_error("%s: the output would replace an input", command->output);
}

static void make_package(const struct dwp_command *command, const struct skeleton_list *skeletons)
{
    string_vector paths = skeletons->paths;
    FOR_EACH(path, &command->files)
        PUSH(&paths, *path);
    for (size_t i = 0; command->is_verbose && i < paths.count; i++)
        fprintf(stderr, "%s\n", paths.items[i]);
    struct packing packing = { .output = command->output,
                               .model = skeletons->elf,
                               .model_path = command->executable };
    read_dwp_inputs(&packing, &paths);
    if (errors_reported())
        return;
    protect_inputs(command, &packing);
    choose_units(&packing);
    check_skeletons(skeletons, &packing);
    if (!errors_reported())
        write_package(&packing);
}

bool run_dwp(int argument_count, char **arguments)
{
    struct dwp_command command = { 0 };
    string_vector words = { 0 };
    diagnostics_configure((struct diagnostic_settings){ .error_limit = 20 });
    PUSH(&words, "dwp");
    if (expand_response_files(&words, argument_count - 1, arguments + 1))
        parse_command(&command, &words);
    if (!diagnostics_flush())
        return false;
    if (command.answer) {
        puts(command.answer);
        flush_standard_output();
        return true;
    }
    scheduler_start(command.thread_count ? command.thread_count : take_job_tokens(available_processors()));
    struct skeleton_list skeletons = { 0 };
    if (command.executable)
        read_skeletons(&skeletons, command.executable);
    if (!errors_reported())
        (command.only_verifies ? verify_package : make_package)(&command, &skeletons);
    return diagnostics_flush();
}
