#include "debug/odr/places.h"

#include "base/hash.h"
#include "base/mapped_file.h"

#include <sys/stat.h>

enum {
    MD5_SIZE = 16,
    /* gcc gives the line on which a qualified name starts, and clang the one on which it ends. */
    MAX_NAME_LINES = 8,
};

void start_places(struct place_finder *finder, const struct unit *unit, struct line_table *lines)
{
    finder->unit = unit;
    finder->lines = lines;
    finder->has_files = false;
}

/* This is done only on demand, because thousands of type units may share one long list of files. */
static void list_files(struct place_finder *finder)
{
    const struct unit *unit = finder->unit;
    struct line_table *lines = finder->lines;
    finder->has_files = true;
    const char *producer = string_value(unit, &unit->root, AT_PRODUCER);
    finder->is_from_gcc = producer && starts_with(producer, "GNU ");
    finder->files.count = 0;
    read_line_table(lines, unit);
    while (finder->files.count < lines->files.count)
        PUSH(&finder->files, NULL);
}

static const struct defining_file *make_file(const struct line_table *lines, uint64_t number)
{
    const char *path = source_path(lines, number);
    if (!path)
        return NULL;
    struct defining_file file = { .real_path = join_paths(lines->build_directory, path) };
    file.full_path = without_dots(file.real_path);
    file.digest = lines->files.items[number].digest;
    file.hash = hash_bytes(file.full_path, strlen(file.full_path));
    return copy_of(&file, sizeof file);
}

struct defining_place place_of_die(struct place_finder *finder, const struct die *die)
{
    if (!finder->has_files)
        list_files(finder);
    uint64_t number = inherited_number(finder->unit, die, AT_DECL_FILE);
    uint32_t line = inherited_number(finder->unit, die, AT_DECL_LINE);
    if (number >= finder->files.count || line == 0)
        return (struct defining_place){ 0 };
    if (!finder->files.items[number])
        finder->files.items[number] = make_file(finder->lines, number);
    return (struct defining_place){ finder->files.items[number], line, finder->is_from_gcc };
}

const char *describe_defining_place(struct defining_place place)
{
    return place.file ? format_text("%s:%u", place.file->full_path, place.line) : NULL;
}

/* Hashes the file as it is now. Returns zero if it cannot be read. */
static uint64_t digest_of_contents(struct findings *findings, const char *path)
{
    void **slot = string_map_slot(&findings->file_digests, path, strlen(path));
    if (!*slot) {
        struct stat status;
        bool is_regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
        const struct mapped_file *file = is_regular ? map_file(path) : NULL;
        uint64_t digest = file ? hash_bytes(file->bytes, file->size) | 1 : 0;
        *slot = copy_of(&digest, sizeof digest);
    }
    return *(const uint64_t *)*slot;
}

static bool is_same_file(struct findings *findings, const struct defining_file *left,
                         const struct defining_file *right)
{
    if (text_equals(left->full_path, right->full_path))
        return true;
    if (left->digest && right->digest)
        return memcmp(left->digest, right->digest, MD5_SIZE) == 0;
    uint64_t left_digest = digest_of_contents(findings, left->real_path);
    uint64_t right_digest = digest_of_contents(findings, right->real_path);
    if (left_digest && right_digest)
        return left_digest == right_digest;
    return text_equals(file_name_of(left->full_path), file_name_of(right->full_path));
}

bool is_one_definition(struct findings *findings, struct defining_place left, struct defining_place right)
{
    uint32_t distance = left.is_from_gcc ? right.line - left.line : left.line - right.line;
    uint32_t allowed = left.is_from_gcc == right.is_from_gcc ? 0 : MAX_NAME_LINES;
    return distance <= allowed && is_same_file(findings, left.file, right.file);
}
