/* Works out the paths that a link writes to, and checks that writing them loses nothing. */
#include "read/destinations.h"

#include "base/arena.h"
#include "base/paths.h"
#include "read/archive.h"
#include "read/object.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum destination_kind {
    DESTINATION_OUTPUT,
    DESTINATION_DEBUG_FILE,
    DESTINATION_IMPORT_LIBRARY,
    DESTINATION_REPORT,
};

struct destination {
    const char *role;
    const char *path;
    enum destination_kind kind;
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

const char *reproducer_path(const struct inputs *inputs)
{
    const char *path = inputs->options->reproducer;
    return !path || *path ? path : format_text("%s.repro.tar", output_path(inputs));
}

static const char *unless_standard_output(const char *path)
{
    return path && text_equals(path, "-") ? NULL : path;
}

static void add_unread_file(file_vector *files, const char *path)
{
    struct mapped_file file = { .path = path };
    if (path && identify_file(path, &file.identity))
        PUSH(files, copy_of(&file, sizeof file));
}

/* Adds the files that options name. files_read() may lack them, because they are read later or without
 * map_file. */
static void add_lists_of_options(file_vector *files, const struct options *options)
{
    const string_vector *lists[] = {
        &options->version_scripts,     &options->dynamic_lists,    &options->exported_pattern_lists,
        &options->only_exported_lists, &options->unexported_lists, &options->debug.known_violation_lists,
    };
    for (size_t i = 0; i < ARRAY_LENGTH(lists); i++) {
        FOR_EACH(path, lists[i])
            add_unread_file(files, *path);
    }
    add_unread_file(files, options->retained_symbols);
    add_unread_file(files, options->placement.symbol_order);
    add_unread_file(files, options->placement.call_graph);
    add_unread_file(files, options->placement.temporal_profile);
    add_unread_file(files, options->placement.section_order);
    add_unread_file(files, options->ready_list);
}

/* Given two paths to the same inode: whether writing the destination destroys the input. It does not if the
 * destination is merely another link to the file. */
static bool takes_place_of(const char *destination, const char *input)
{
    struct stat status;
    if (lstat(destination, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1)
        return true;
    char resolved[PATH_MAX];
    return names_stream(destination) || is_same_place(destination, input)
           || (realpath(input, resolved) && is_same_place(destination, resolved));
}

static const struct mapped_file *find_victim(const char *path, const struct file_identity *identity,
                                             file_vector files)
{
    FOR_EACH(file, &files) {
        if (was_read_from(*file, identity) && takes_place_of(path, (*file)->path))
            return *file;
    }
    return NULL;
}

/* Returns the input that a new file at this path would destroy, or NULL. */
static const struct mapped_file *input_at(const char *path, file_vector unread)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    struct file_identity identity = identity_from_status(&status);
    const struct mapped_file *file =
        has_been_read(&identity) ? find_victim(path, &identity, files_read()) : NULL;
    return file ? file : find_victim(path, &identity, unread);
}

/* Whether the output may replace this input. With -r, it holds all that the object did. And the flags for
 * linking a library often name that library's previous build. */
static bool is_succeeded_by_output(const struct mapped_file *file, const struct options *options)
{
    if (is_shared_library(file))
        return options->kind == OUTPUT_SHARED;
    bool is_elf = file->size >= SELFMAG && memcmp(file->bytes, ELFMAG, SELFMAG) == 0;
    return is_elf && options->kind == OUTPUT_RELOCATABLE;
}

/* A separate debug file lists the sections of a program or library, but has no contents for those that are
 * loaded. */
static bool is_debug_file(const char *path)
{
    const struct mapped_file *file = map_unlisted_file(path);
    struct elf_file elf;
    if (!file || elf_read_header(&elf, file->bytes, file->size) || elf.header->type == ET_REL
        || elf_read_sections(&elf) || elf.section_count == 0)
        return false;
    for (const struct elf_section *section = elf.sections; section < elf.sections + elf.section_count;
         section++) {
        if ((section->flags & SHF_ALLOC) && section->type != SHT_NOBITS && section->type != SHT_NOTE)
            return false;
    }
    return true;
}

/* It is an object with nothing but symbols. */
static bool is_import_library(const char *path)
{
    const struct mapped_file *file = map_unlisted_file(path);
    struct elf_file elf;
    if (!file || elf_read_header(&elf, file->bytes, file->size) || elf.header->type != ET_REL
        || elf_read_sections(&elf))
        return false;
    for (uint32_t i = 1; i < elf.section_count; i++) {
        if (elf.sections[i].type != SHT_SYMTAB && elf.sections[i].type != SHT_STRTAB)
            return false;
    }
    return true;
}

/* Some libraries, such as libc.so, are scripts that name other files. None of our reports starts with the
 * same words. */
static bool is_library_script(const char *path, const char *start)
{
    return (ends_with(path, ".so") || ends_with(path, ".a"))
           && (starts_with(start, "/*") || starts_with(start, "INPUT") || starts_with(start, "GROUP")
               || starts_with(start, "OUTPUT_FORMAT"));
}

/* Describes the binary file at the path, or returns NULL if it is something else. Pipes and devices are not
 * read, as that would consume their bytes. */
static const char *binary_at(const char *path)
{
    struct stat status;
    int descriptor =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    uint8_t start[16] = { 0 };
    ssize_t size = pread(descriptor, start, sizeof start - 1, 0);
    close(descriptor);
    if (size <= 0)
        return NULL;
    if (memcmp(start, ELFMAG, SELFMAG) == 0)
        return "an object, library or program";
    if (is_archive(&(struct mapped_file){ .bytes = start, .size = size }))
        return "an archive";
    if (is_library_script(path, (const char *)start))
        return "a library";
    return is_llvm_bitcode(start, size) ? "an object of LLVM bitcode" : NULL;
}

/* If an option's value was forgotten, it takes the next input as its file. That file is then not among the
 * inputs, so its contents have to be checked. */
static bool spares_binaries(const struct destination *destination)
{
    const char *binary = destination->path ? binary_at(destination->path) : NULL;
    if (!binary || (destination->kind == DESTINATION_DEBUG_FILE && is_debug_file(destination->path))
        || (destination->kind == DESTINATION_IMPORT_LIBRARY && is_import_library(destination->path)))
        return true;
    report_error("%s, %s, is %s, which would be lost\n  hint: name another file, or remove this one first",
                 destination->role, destination->path, binary);
    return false;
}

bool reports_spare_binaries(const struct options *options)
{
    const char *dependency_file = unless_standard_output(options->reports.dependency_file);
    return spares_binaries(&(struct destination){ "--dependency-file", dependency_file, DESTINATION_REPORT })
           && spares_binaries(
               &(struct destination){ "--time-trace", options->time_trace, DESTINATION_REPORT });
}

/* The path that is really written. A report follows a symbolic link, whereas any other file replaces the
 * link. */
static const char *place_of(const struct destination *destination)
{
    return destination->kind == DESTINATION_REPORT || destination->kind == DESTINATION_IMPORT_LIBRARY
               ? follow_links(destination->path)
               : destination->path;
}

static bool collide(const struct destination *left, const struct destination *right)
{
    return is_same_place(follow_links(left->path), follow_links(right->path)) && !names_stream(right->path);
}

static bool check_against(const struct inputs *inputs, file_vector unread)
{
    const struct options *options = inputs->options;
    add_lists_of_options(&unread, options);
    const struct destination all[] = {
        { "the output", output_path(inputs), DESTINATION_OUTPUT },
        { "--separate-debug-file", debug_file_path(inputs), DESTINATION_DEBUG_FILE },
        { "the map", unless_standard_output(map_path(inputs)), DESTINATION_REPORT },
        { "--dependency-file", unless_standard_output(options->reports.dependency_file), DESTINATION_REPORT },
        { "--print-symbol-counts", unless_standard_output(options->reports.symbol_counts_file),
          DESTINATION_REPORT },
        { "--print-archive-stats", unless_standard_output(options->reports.archive_counts_file),
          DESTINATION_REPORT },
        { "--print-symbol-order", unless_standard_output(options->reports.symbol_order_file),
          DESTINATION_REPORT },
        { "--why-extract", unless_standard_output(options->reports.extractions_file), DESTINATION_REPORT },
        { "--print-gc-sections", unless_standard_output(options->gc_report_file), DESTINATION_REPORT },
        { "--size-map", unless_standard_output(options->reports.size_map_file), DESTINATION_REPORT },
        { "--out-implib", unless_standard_output(options->reports.import_library),
          DESTINATION_IMPORT_LIBRARY },
        { "--time-trace", options->time_trace, DESTINATION_REPORT },
        { "--reproduce", reproducer_path(inputs), DESTINATION_REPORT },
    };
    for (const struct destination *one = all; one < all + ARRAY_LENGTH(all); one++) {
        if (!one->path)
            continue;
        const struct mapped_file *input = input_at(place_of(one), unread);
        if (input && !(one->kind == DESTINATION_OUTPUT && is_succeeded_by_output(input, options))) {
            report_error("%s, %s, is also an input, which would be lost", one->role, one->path);
            return false;
        }
        for (const struct destination *earlier = all; earlier < one; earlier++) {
            if (earlier->path && collide(earlier, one)) {
                report_error("%s and %s are the same file, %s", earlier->role, one->role, one->path);
                return false;
            }
        }
        if (one->kind != DESTINATION_OUTPUT && !spares_binaries(one))
            return false;
    }
    return true;
}

bool check_destinations(const struct inputs *inputs)
{
    return check_against(inputs, (file_vector){ 0 });
}

bool check_destinations_ahead(const struct options *options, file_vector unread)
{
    return check_against(&(struct inputs){ .options = options }, unread);
}
