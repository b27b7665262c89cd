#include "read/destinations.h"

#include "base/output_file.h"

#include <sys/stat.h>

struct destination {
    const char *role;
    const char *path;
};

/* As in GNU ld, "%" stands for the output, and a directory gets a map that is named after it. */
const char *map_path(const struct inputs *inputs)
{
    const char *path = inputs->options->reports.map_file;
    if (!path)
        return inputs->script.map_file.name;
    const char *mark = strchr(path, '%');
    struct stat status;
    if (mark)
        return format_text("%.*s%s%s", (int)(mark - path), path, output_path(inputs),
                           mark[1] ? mark + 1 : ".map");
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return format_text("%s/%s.map", path, file_name_of(output_path(inputs)));
    return path;
}

const char *debug_file_path(const struct inputs *inputs)
{
    const char *path = inputs->options->debug_file;
    return !path || *path ? path : format_text("%s.dbg", output_path(inputs));
}

static const char *unless_standard_output(const char *path)
{
    return path && text_equals(path, "-") ? NULL : path;
}

/* Such as /dev/null, or the link /dev/stdout. */
static bool can_be_shared(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* The input that a new file at this path would put an end to, or NULL. */
static const struct mapped_file *input_at(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    struct file_identity identity = identity_from_status(&status);
    const struct mapped_file *file = find_file_read(&identity);
    return file && (status.st_nlink == 1 || is_same_place(file->path, path)) ? file : NULL;
}

/* With -r the output holds all that an object did. And a library's flags often name its earlier self. */
static bool is_succeeded_by_output(const struct mapped_file *file, const struct options *options)
{
    if (is_shared_library(file))
        return options->kind == OUTPUT_SHARED;
    bool is_elf = file->size >= SELFMAG && memcmp(file->bytes, ELFMAG, SELFMAG) == 0;
    return is_elf && options->kind == OUTPUT_RELOCATABLE;
}

bool check_destinations(const struct inputs *inputs)
{
    const struct options *options = inputs->options;
    const struct destination all[] = {
        { "the output", output_path(inputs) },
        { "--separate-debug-file", debug_file_path(inputs) },
        { "the map", unless_standard_output(map_path(inputs)) },
        { "--dependency-file", unless_standard_output(options->reports.dependency_file) },
        { "--print-symbol-counts", unless_standard_output(options->reports.symbol_counts_file) },
        { "--why-extract", unless_standard_output(options->reports.extractions_file) },
        { "--size-map", unless_standard_output(options->reports.size_map_file) },
        { "--time-trace", options->time_trace },
    };
    for (const struct destination *one = all; one < all + ARRAY_LENGTH(all); one++) {
        if (!one->path)
            continue;
        const struct mapped_file *input = input_at(one->path);
        if (input && !(one == all && is_succeeded_by_output(input, options))) {
            report_error("%s, %s, is also an input, which would be lost", one->role, one->path);
            return false;
        }
        for (const struct destination *earlier = all; earlier < one; earlier++) {
            if (earlier->path && is_same_place(earlier->path, one->path) && !can_be_shared(one->path)) {
                report_error("%s and %s are the same file, %s", earlier->role, one->role, one->path);
                return false;
            }
        }
    }
    return true;
}
