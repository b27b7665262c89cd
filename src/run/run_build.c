/* A folder holds a link to gild under every name by which a linker is looked up. The command gets that folder
 * at the front of two search paths:
 *
 *     PATH            for makefiles that run ld themselves
 *     COMPILER_PATH   for gcc and clang, which search it before their own folders
 *
 * A compiler's -B folders come earlier still, and rustc passes "-B.../gcc-ld -fuse-ld=lld" to reach its own
 * lld. But gcc looks everywhere for a program named real-ld before it tries any other name, so the folder has
 * that name too. clang has no such rule, so it is told to rewrite -fuse-ld.
 *
 * The folder is installed with gild and is not temporary, because configure and CMake remember the linker's
 * path. Nothing is preloaded into the build's programs, which may be static, sanitized or for another
 * processor. */
#include "run/run_build.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/file_identity.h"
#include "base/text.h"
#include "options/added_options.h"
#include "options/parse.h"
#include "options/response_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The statuses that a shell gives. */
enum {
    STATUS_CANNOT_RUN = 126,
    STATUS_NOT_FOUND = 127,
};

/* Edits of clang's command line, which "#" keeps quiet. Any linker but gold and gild becomes ld.bfd, which is
 * found in the folder. Unlike for lld, clang then also names its plugin for link-time optimization. */
static const char clang_edits[] = "s/^-fuse-ld=[^g].*/-fuse-ld=bfd/ s/^--ld-path=.*/-fuse-ld=bfd/";

static bool leads_to(const char *folder, const char *program)
{
    struct file_identity linked;
    struct file_identity own;
    return identify_file(join_texts(folder, "/real-ld"), &linked) && identify_file(program, &own)
           && is_same_inode(&linked, &own);
}

static const char *find_folder_of_links(void)
{
    const char *program = realpath("/proc/self/exe", allocate(PATH_MAX));
    if (!program)
        fatal("--run: cannot read /proc/self/exe: %s", strerror(errno));
    const char *installed = format_text("%s/%s", directory_of(program), installed_run_folder);
    const char *in_build_tree = join_texts(directory_of(program), "/libexec/gild/run");
    const char *folder = leads_to(in_build_tree, program) ? in_build_tree : installed;
    if (!leads_to(folder, program) || !(folder = realpath(folder, allocate(PATH_MAX))))
        fatal("--run: %s does not hold links to this program\n  hint: 'make install' puts them there",
              installed);
    if (strchr(folder, ':'))
        fatal("--run: %s cannot be put on PATH, because it contains ':'", folder);
    return folder;
}

static void set_variable(const char *name, const char *value)
{
    if (setenv(name, value, true) != 0)
        fatal("--run: cannot set %s: %s", name, strerror(errno));
}

static void search_first(const char *variable, const char *folder, const char *if_unset)
{
    const char *rest = getenv(variable);
    if (!rest || !*rest)
        rest = if_unset;
    set_variable(variable, rest ? format_text("%s:%s", folder, rest) : folder);
}

static void redirect_links(void)
{
    const char *folder = find_folder_of_links();
    search_first("PATH", folder, "/bin:/usr/bin");
    search_first("COMPILER_PATH", folder, NULL);
    const char *edits = getenv("CCC_OVERRIDE_OPTIONS");
    set_variable("CCC_OVERRIDE_OPTIONS", format_text("%s %s", edits && *edits ? edits : "#", clang_edits));
}

/* A mistake is reported once, here, and not by each link of the build. */
static string_vector checked_options(int count, char **arguments)
{
    string_vector words = { 0 };
    string_vector command_line = { 0 };
    bool is_valid = expand_response_files(&words, count, arguments);
    PUSH(&command_line, "gild");
    FOR_EACH(word, &words)
        PUSH(&command_line, *word);
    struct options options;
    is_valid = is_valid && parse_options(&options, (int)command_line.count, (char **)command_line.items);
    if (is_valid && options.output)
        report_error("--run cannot add -o: every link would write the same file");
    if (!diagnostics_flush() || !is_valid)
        exit(EXIT_FAILURE);
    return words;
}

void run_build(char **words)
{
    int option_count = 0;
    while (words[option_count] && !text_equals(words[option_count], "--"))
        option_count++;
    char **command = words + option_count + 1;
    if (!words[option_count] || !command[0])
        fatal("--run needs '--' and then a command\n  hint: gild --run [OPTION...] -- COMMAND...");

    string_vector options = checked_options(option_count, words);
    export_added_options(&options);
    redirect_links();
    fflush(NULL);
    execvp(command[0], command);
    int status = errno == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
    report_error("cannot run %s: %s", command[0], strerror(errno));
    diagnostics_flush();
    exit(status);
}

void take_requested_name(void)
{
    if (!text_equals(program_invocation_short_name, "real-ld"))
        return;
    /* gcc lists its own options here, each in single quotes. The last -fuse-ld counts. */
    const char *option = "'-fuse-ld=";
    const char *rest = getenv("COLLECT_GCC_OPTIONS");
    bool wants_gold = false;
    while (rest && (rest = strstr(rest, option))) {
        rest += strlen(option);
        wants_gold = starts_with(rest, "gold'");
    }
    program_invocation_short_name = (char *)(wants_gold ? "ld.gold" : "ld");
}
