#include "read/search.h"

#include "base/text_file.h"
#include "read/archive.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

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

/* A text file such as libc.so names its target in OUTPUT_FORMAT. */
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

static bool is_foreign(const struct mapped_file *file, const struct target *target)
{
    bool is_elf;
    const struct target *own = guess_target(file, &is_elf);
    if (is_elf)
        return own != target;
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
    const char *names[2]; /* Tried in each directory. The second may be NULL. */
    const char *skipped;
    VECTOR(struct miss) misses;
};

static const struct mapped_file *attempt_to_open(const struct search_path *path, const char *name)
{
    const struct mapped_file *file = map_file(name);
    int cause = errno;
    if (path->options->trace_search)
        report(SEVERITY_NOTE, "attempt to open %s %s", name, file ? "succeeded" : "failed");
    errno = cause;
    return file;
}

static const struct mapped_file *try_file(struct search *search, const char *candidate)
{
    const struct mapped_file *file = attempt_to_open(search->path, candidate);
    if (!file)
        PUSH(&search->misses, (struct miss){ candidate, errno });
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

string_vector list_library_directories(const struct search_path *path)
{
    const string_vector *given = &path->options->library_directories;
    const string_vector *scripted = &path->script->search_directories;
    const id_vector *places = &path->script->search_directory_places;
    size_t next = path->options->only_given_directories ? scripted->count : 0;
    string_vector directories = { 0 };
    for (size_t i = 0; i < given->count; i++) {
        /* A SEARCH_DIR counts as a -L in the place of its script's -T. */
        for (; next < places->count && places->items[next] <= i; next++)
            PUSH(&directories, expand_sysroot(sysroot_of(path), scripted->items[next]));
        PUSH(&directories, expand_sysroot(sysroot_of(path), given->items[i]));
    }
    FOR_EACH(directory, &path->options->default_directories)
        PUSH(&directories, *directory);
    if (path->options->only_given_directories)
        return directories;
    for (; next < scripted->count; next++)
        PUSH(&directories, expand_sysroot(sysroot_of(path), scripted->items[next]));
    const struct target *target = path->target ? path->target : all_targets[0];
    for (const char *const *directory = target->library_directories; *directory; directory++)
        PUSH(&directories, *sysroot_of(path) ? join_texts(sysroot_of(path), *directory) : *directory);
    return directories;
}

static const struct mapped_file *try_library_path(struct search *search)
{
    string_vector directories = list_library_directories(search->path);
    const struct mapped_file *file = NULL;
    for (size_t i = 0; i < directories.count && !file; i++)
        file = try_directory(search, directories.items[i]);
    return file;
}

/* Names a file that was there but would not do, if the search met one. */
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
    /* gold takes an absolute path for the file itself, with or without the colon. */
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
    if (!file)
        report_not_found(&search, format_text("-l%s", name));
    return file;
}

const struct mapped_file *open_named_file(const struct search_path *path, const char *name)
{
    name = expand_sysroot(sysroot_of(path), name);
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
    if (name[0] == '/' && is_under_sysroot(path, script_path))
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
    struct search_path any_target = { path->options, path->script, NULL };
    struct search search = { .path = &any_target, .names = { name } };
    const struct mapped_file *file = map_file(expand_sysroot(sysroot_of(path), name));
    int cause = errno;
    if (!file && (name[0] == '/' || !(file = try_library_path(&search))))
        report_error("cannot open %s %s: %s", role, name, strerror(cause));
    return file;
}

static const struct mapped_file *try_run_path(struct search *search, const char *list, const char *origin)
{
    const struct mapped_file *file = NULL;
    char *rest = list ? copy_text(list, strlen(list)) : NULL;
    for (const char *directory; !file && (directory = strsep(&rest, ":"));) {
        size_t prefix = starts_with(directory, "$ORIGIN")     ? strlen("$ORIGIN")
                        : starts_with(directory, "${ORIGIN}") ? strlen("${ORIGIN}")
                                                              : 0;
        file = try_directory(search, prefix       ? join_texts(origin, directory + prefix)
                                     : *directory ? directory
                                                  : ".");
    }
    return file;
}

const struct mapped_file *find_dependency(const struct search_path *path, const char *name,
                                          const char *library_path, const char *run_path)
{
    struct search search = { .path = path, .names = { name } };
    if (strchr(name, '/'))
        return try_file(&search, name);
    const struct mapped_file *file = NULL;
    const string_vector *lists[] = { &path->options->dependency_directories, &path->options->run_paths };
    for (size_t i = 0; i < ARRAY_LENGTH(lists); i++) {
        FOR_EACH(list, lists[i])
            file = file ? file : try_run_path(&search, *list, directory_of(library_path));
    }
    file = file ? file : try_run_path(&search, run_path, directory_of(library_path));
    return file ? file : try_library_path(&search);
}
