/* Searches for -l libraries, scripts, and the files that scripts name. */
#include "read/search.h"

#include "base/error_script.h"
#include "base/pattern_set.h"
#include "base/substitutes.h"
#include "base/text_file.h"
#include "read/archive.h"
#include "read/directory_index.h"
#include "script/parse_commands.h"
#include "script/parse_include.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    /* Listing a system's library directory costs about as much as this many failed opens. */
    TRIES_WORTH_LISTING = 2000,
    /* Even listing an empty directory costs a few. */
    LIBRARIES_WORTH_LISTING = 8,
};

/* An index of the directories that options give, which do not change during a link. NULL if it would not
 * pay. */
static const struct directory_index *given_index;

const struct target *guess_target(const struct mapped_file *file, bool *is_elf)
{
    struct member_contents contents = { NULL, whole_file(file) };
    struct archive archive = { 0 };
    struct elf_file elf;
    *is_elf = false;
    if (is_archive(file)
        && (open_archive(&archive, file) || find_member_contents(&archive, archive.first_member, &contents)))
        return NULL;
    *is_elf = !elf_read_header(&elf, contents.source.bytes, contents.source.size);
    return *is_elf ? target_of_file(&elf) : NULL;
}

/* Whether a script such as libc.so is for another target, going by its OUTPUT_FORMAT. */
static bool script_is_foreign(const struct mapped_file *file, const struct target *target)
{
    if (!is_text(file))
        return false;
    string_vector formats = peek_at_output_formats(file->path, text_of_file(file));
    FOR_EACH(format, &formats) {
        if (starts_with(*format, target->format_name))
            return false;
    }
    return formats.count > 0;
}

/* The word size of such an archive does not matter. Debian's picolibc has one libm.a for RV32 and RV64. */
static bool offers_nothing(const struct mapped_file *file)
{
    struct archive archive = { 0 };
    return is_archive(file) && !open_archive(&archive, file) && archive.index_offsets
           && archive.index_count == 0;
}

static bool is_foreign(const struct mapped_file *file, const struct target *target)
{
    bool is_elf;
    const struct target *own = guess_target(file, &is_elf);
    if (is_elf)
        return !links_with(own, target) && !(own && own->machine == target->machine && offers_nothing(file));
    return !is_archive(file) && script_is_foreign(file, target);
}

const char *sysroot_of(const struct search_path *path)
{
    const char *sysroot = path->options->sysroot;
    return sysroot && !text_equals(sysroot, "/") ? sysroot : "";
}

struct miss {
    const char *path;
    int cause;
};

struct search {
    const struct search_path *path;
    const char *names[2]; /* The file names to try in each directory. The second may be NULL. */
    const char *skipped;
    struct miss obstacle; /* A file that is there but cannot be read. The search ends at it. */
    VECTOR(struct miss) misses;
};

const struct mapped_file *attempt_to_open(const struct search_path *path, const char *name)
{
    const struct mapped_file *file = map_file(name);
    int cause = errno;
    if (path->options->trace_search)
        report(SEVERITY_NOTE, "attempt to open %s %s", name, file ? "succeeded" : "failed");
    errno = cause;
    return file;
}

bool means_absence(const char *path, int cause)
{
    struct stat status;
    /* EACCES may come from a directory on the way, and then no file is known to be there. */
    if (cause == EACCES)
        return stat(path, &status) != 0 || S_ISDIR(status.st_mode);
    return cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ELOOP || cause == ENAMETOOLONG;
}

/* Follows the first rule of --remap-inputs that matches. Returns `name` itself if none does. */
static const char *remap(const struct options *options, const char *name)
{
    FOR_EACH(rule, &options->remappings) {
        if (glob_matches(rule->glob, name, strlen(name)))
            return rule->path;
    }
    return name;
}

static const struct mapped_file *try_file(struct search *search, const char *candidate)
{
    if (search->obstacle.path)
        return NULL;
    const struct mapped_file *file = attempt_to_open(search->path, candidate);
    struct miss miss = { candidate, errno };
    const char *replacement = file ? remap(search->path->options, candidate) : candidate;
    if (replacement != candidate && !(file = attempt_to_open(search->path, replacement))) {
        search->obstacle = (struct miss){ replacement, errno };
        return NULL;
    }
    if (!file && means_absence(candidate, miss.cause))
        PUSH(&search->misses, miss);
    else if (!file)
        search->obstacle = miss;
    if (!file || !search->path->target || !is_foreign(file, search->path->target))
        return file;
    if (search->path->options->warn_search_mismatch)
        report(SEVERITY_NOTE, "skipping %s, which is for another target", candidate);
    search->skipped = candidate;
    return NULL;
}

static const struct mapped_file *try_directory(struct search *search, const char *directory)
{
    const struct mapped_file *file = NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(search->names) && search->names[i] && !file; i++)
        file = try_file(search, format_text("%s/%s", directory, search->names[i]));
    return file;
}

/* How many SEARCH_DIRs come from -T scripts before the last -L. Those are searched among the -L
 * directories. */
static size_t given_scripted_count(const struct search_path *path)
{
    const id_vector *places = &path->script->search_directory_places;
    size_t count = 0;
    while (count < places->count && places->items[count] < path->options->library_directories.count)
        count++;
    return count;
}

void add_given_directories(string_vector *directories, const struct search_path *path)
{
    const string_vector *given = &path->options->library_directories;
    const string_vector *scripted = &path->script->search_directories;
    const id_vector *places = &path->script->search_directory_places;
    size_t next = path->options->only_given_directories ? scripted->count : 0;
    for (size_t i = 0; i < given->count; i++) {
        /* A SEARCH_DIR counts as a -L in the place of its script's -T. */
        for (; next < places->count && places->items[next] <= i; next++)
            PUSH(directories, expand_sysroot(sysroot_of(path), scripted->items[next]));
        PUSH(directories, expand_sysroot(sysroot_of(path), given->items[i]));
    }
    FOR_EACH(directory, &path->options->default_directories)
        PUSH(directories, *directory);
}

string_vector list_built_in_directories(const struct options *options, const struct target *target)
{
    string_vector directories = { 0 };
    for (const char *const *directory = target->library_directories; *directory; directory++) {
        /* Each /libSUFFIX has a /usr/local/libSUFFIX, which is searched just before it. */
        if (starts_with(*directory, "/lib") && !follows_gold(options, GOLD_SKIPS_LOCAL_DIRECTORIES))
            PUSH(&directories, join_texts("/usr/local", *directory));
        PUSH(&directories, *directory);
    }
    return directories;
}

void add_standard_directories(string_vector *directories, const struct search_path *path)
{
    const string_vector *scripted = &path->script->search_directories;
    if (path->options->only_given_directories)
        return;
    for (size_t i = given_scripted_count(path); i < scripted->count; i++)
        PUSH(directories, expand_sysroot(sysroot_of(path), scripted->items[i]));
    const struct target *target = path->target ? path->target : default_target();
    string_vector built_in = list_built_in_directories(path->options, target);
    FOR_EACH(directory, &built_in)
        PUSH(directories, *sysroot_of(path) ? join_texts(sysroot_of(path), *directory) : *directory);
}

string_vector list_library_directories(const struct search_path *path)
{
    string_vector directories = { 0 };
    add_given_directories(&directories, path);
    add_standard_directories(&directories, path);
    return directories;
}

void index_long_search_path(const struct search_path *path)
{
    const struct options *options = path->options;
    size_t library_count = 0;
    FOR_EACH(argument, &options->arguments)
        library_count += argument->kind == ARGUMENT_LIBRARY;
    /* --verbose has to show every path that is tried, so it gets no index. */
    if (library_count < LIBRARIES_WORTH_LISTING
        || library_count * options->library_directories.count < TRIES_WORTH_LISTING || options->trace_search
        || inputs_are_substituted())
        return;
    string_vector directories = { 0 };
    add_given_directories(&directories, path);
    given_index = index_directories(directories);
}

static size_t next_place_to_try(const struct search *search, size_t start)
{
    size_t next = next_possible_holder(given_index, search->names[0], start);
    return search->names[1] ? MIN(next, next_possible_holder(given_index, search->names[1], start)) : next;
}

static const struct mapped_file *try_indexed_directories(struct search *search)
{
    const string_vector *directories = &given_index->directories;
    const struct mapped_file *file = NULL;
    for (size_t start = 0; start < directories->count && !file;) {
        size_t place = next_place_to_try(search, start);
        for (size_t i = 0; i < ARRAY_LENGTH(search->names) && search->names[i]; i++)
            note_absent_from(directories->items + start, place - start, search->names[i]);
        file = place < directories->count ? try_directory(search, directories->items[place]) : NULL;
        start = place + 1;
    }
    return file;
}

static const struct mapped_file *try_library_path(struct search *search)
{
    const struct mapped_file *file = NULL;
    string_vector directories = { 0 };
    if (given_index)
        file = try_indexed_directories(search);
    else
        add_given_directories(&directories, search->path);
    add_standard_directories(&directories, search->path);
    for (size_t i = 0; i < directories.count && !file; i++)
        file = try_directory(search, directories.items[i]);
    return file;
}

/* Returns a note about a file that the search found but could not use, or an empty string. */
static const char *explain_failure(const struct search *search)
{
    FOR_EACH(miss, &search->misses) {
        struct stat status;
        if (lstat(miss->path, &status) == 0)
            return format_text("\n  note: %s cannot be read: %s", miss->path,
                               miss->cause == ENOENT ? "it is a link to nothing" : strerror(miss->cause));
    }
    if (search->skipped)
        return format_text("\n  note: %s is incompatible with %s", search->skipped,
                           search->path->target->format_name);
    return "";
}

static void report_not_found(const struct search *search, const char *description)
{
    if (search->obstacle.path)
        report_error("cannot use %s\n  note: %s cannot be read: %s", description, search->obstacle.path,
                     strerror(search->obstacle.cause));
    else
        report_error("cannot find %s%s", description, explain_failure(search));
}

static const struct mapped_file *search_library(struct search *search, const char *name, bool static_only)
{
    const struct search_path *path = search->path;
    size_t count = 0;
    if (name[0] != ':' && !static_only && path->options->kind != OUTPUT_RELOCATABLE)
        search->names[count++] = format_text("lib%s.so", name);
    search->names[count] = name[0] == ':' ? name + 1 : format_text("lib%s.a", name);
    const struct mapped_file *file = try_library_path(search);
    /* As in gold, -l/path and -l:/path name the file itself. */
    const char *own_path = name + (name[0] == ':');
    return file || own_path[0] != '/' ? file : try_file(search, own_path);
}

const struct mapped_file *try_library(const struct search_path *path, const char *name, bool static_only)
{
    return search_library(&(struct search){ .path = path }, name, static_only);
}

const struct mapped_file *find_library(const struct search_path *path, const char *name, bool static_only)
{
    struct search search = { .path = path };
    const struct mapped_file *file = search_library(&search, name, static_only);
    if (!file) {
        report_not_found(&search, format_text("-l%s", name));
        run_error_script(path->options->error_script, "missing-lib", name);
    }
    return file;
}

const struct mapped_file *open_named_file(const struct search_path *path, const char *name)
{
    name = remap(path->options, expand_sysroot(sysroot_of(path), name));
    const struct mapped_file *file = attempt_to_open(path, name);
    if (!file)
        report_error("cannot open %s: %s", name, strerror(errno));
    return file;
}

static bool is_under_sysroot(const struct search_path *path, const char *file)
{
    char root[PATH_MAX];
    char directory[PATH_MAX];
    if (!*sysroot_of(path) || !realpath(sysroot_of(path), root) || !realpath(directory_of(file), directory))
        return false;
    return starts_with(format_text("%s/", directory), format_text("%s/", root));
}

const struct mapped_file *find_file_for_script(const struct search_path *path, const char *name,
                                               const char *script_path)
{
    /* A replay has no sysroot to look at, but it has a copy of the file that the name led to. */
    if (name[0] == '/'
        && (inputs_are_substituted() ? file_for_input(join_texts(sysroot_of(path), name)) != NULL
                                     : is_under_sysroot(path, script_path)))
        name = format_text("=%s", name);
    if (name[0] == '/' || expand_sysroot(sysroot_of(path), name) != name)
        return open_named_file(path, name);

    struct search search = { .path = path, .names = { name } };
    const struct mapped_file *file = NULL;
    if (strchr(script_path, '/'))
        file = try_directory(&search, directory_of(script_path));
    if (!file && !(file = try_file(&search, name)) && !(file = try_library_path(&search)))
        report_not_found(&search, format_text("%s, which %s names", name, script_path));
    return file;
}

const struct mapped_file *find_script(const struct search_path *path, const char *name, const char *role)
{
    struct search_path any_target = { .options = path->options, .script = path->script };
    struct search search = { .path = &any_target, .names = { name } };
    const struct mapped_file *file = map_file(expand_sysroot(sysroot_of(path), name));
    int cause = errno;
    if (!file && name[0] != '/' && means_absence(name, cause))
        file = try_library_path(&search);
    struct miss miss = search.obstacle.path ? search.obstacle : (struct miss){ name, cause };
    if (!file)
        report_error("cannot open %s %s: %s", role, miss.path, strerror(miss.cause));
    return file;
}
