/* Searches for the library that a DT_NEEDED entry names. The order is GNU ld's, which imitates the loader:
 * -rpath-link, -rpath (or LD_RUN_PATH), LD_LIBRARY_PATH, the run path of the library that has the entry,
 * ld.so.conf, and the standard directories. GNU ld gives up there. We go on to the -L directories, because a
 * build that was made for gold names no others. */
#include "read/dependency_search.h"

#include "base/arena.h"
#include "read/loader_config.h"
#include "read/loader_tokens.h"
#include "script/parse_include.h"

#include <errno.h>
#include <sys/auxv.h>

struct request {
    const struct search_path *path;
    const struct library *user;
    const char *name;
    struct library *found; /* Once this is set, further tries do nothing. */
};

static void warn_of_skipping(const struct request *request, const char *candidate, const char *problem)
{
    if (!follows_gold(request->path->options, GOLD_TRUSTS_LIBRARIES))
        report_warning("skipping %s, which %s needs: %s", candidate, request->user->path, problem);
}

/* Like the loader, this silently skips libraries for other targets. */
static void try_file(struct request *request, const char *candidate)
{
    const struct mapped_file *file = attempt_to_open(request->path, candidate);
    int cause = errno;
    if (!file && !means_absence(candidate, cause))
        warn_of_skipping(request, candidate, strerror(cause));
    bool is_elf;
    if (!file || !is_shared_library(file) || !links_with(guess_target(file, &is_elf), request->path->target))
        return;
    struct library library = { .path = file->path, .source = file, .soname = request->name };
    const char *problem = read_library_headers(&library, file->bytes, file->size, request->path->target);
    if (problem)
        warn_of_skipping(request, candidate, problem);
    else
        request->found = copy_of(&library, sizeof library);
}

static void try_directory(struct request *request, const char *directory)
{
    if (!request->found)
        try_file(request, format_text("%s/%s", *directory ? directory : ".", request->name));
}

static void try_directories(struct request *request, string_vector directories)
{
    FOR_EACH(directory, &directories)
        try_directory(request, *directory);
}

/* $ORIGIN is the directory of the library that has the DT_NEEDED entry, even if the path comes from an
 * option. */
static const char *expand_tokens(const struct request *request, const char *directory)
{
    directory = replace_loader_token(directory, "LIB",
                                     request->path->target->format->word_size == 8 ? "lib64" : "lib");
    /* The kernel hands over the string's address as a number. */
    const char *platform = (const char *)getauxval(AT_PLATFORM); /* NOLINT(performance-no-int-to-ptr) */
    if (platform)
        directory = replace_loader_token(directory, "PLATFORM", platform);
    return replace_loader_token(directory, "ORIGIN", directory_of(request->user->path));
}

/* `list` is a colon-separated list of directories, or NULL. `root` is put before the absolute ones. */
static void try_list(struct request *request, const char *list, const char *root)
{
    char *rest = list && *list && !request->found ? copy_or_null(list) : NULL;
    for (const char *directory; !request->found && (directory = strsep(&rest, ":"));) {
        const char *prefix = directory[0] == '/' ? root : "";
        directory = expand_tokens(request, expand_sysroot(sysroot_of(request->path), directory));
        try_directory(request, join_texts(prefix, directory));
    }
}

static string_vector system_directories(struct dependency_search *search)
{
    if (search->system_directories.count == 0) {
        search->system_directories = read_loader_config(sysroot_of(search->path));
        add_standard_directories(&search->system_directories, search->path);
        add_given_directories(&search->system_directories, search->path);
    }
    return search->system_directories;
}

struct library *find_dependency(struct dependency_search *search, const struct library *user,
                                const char *name)
{
    const struct options *options = search->path->options;
    const char *sysroot = sysroot_of(search->path);
    struct request request = { search->path, user, name, NULL };
    if (name[0] == '/' && *sysroot)
        try_file(&request, join_texts(sysroot, name));
    if (strchr(name, '/') && !request.found)
        try_file(&request, name);
    if (name[0] == '/')
        return request.found;
    FOR_EACH(list, &options->dependency_directories)
        try_list(&request, *list, "");
    FOR_EACH(list, &options->run_paths)
        try_list(&request, *list, sysroot);
    try_list(&request, options->loader_library_path, "");
    try_list(&request, user->run_path, sysroot);
    if (!request.found)
        try_directories(&request, system_directories(search));
    return request.found;
}

void warn_of_missing_dependency(const struct library *user, const char *name)
{
    report_warning("%s, needed by %s, not found\n  hint: give its directory with -rpath-link or -rpath", name,
                   user->path);
}
