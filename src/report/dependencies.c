#include "report/dependencies.h"

#include "base/diagnostics.h"
#include "read/temporary_files.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Naming a file that is gone after the link would leave the output out of date for ever. */
static bool outlasts_link(const char *path)
{
    struct stat status;
    return !is_drivers_temporary(path) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

enum position {
    AS_TARGET,
    /* In a target or the first two words after it, "=" would make the line an assignment, so it is escaped.
     * Later it is left as it is, which Ninja understands too. */
    AS_EARLY_PREREQUISITE,
    AS_LATE_PREREQUISITE,
};

/* A backslash is doubled only in front of a character that is itself escaped. */
static void print_escaped(text_buffer *text, const char *path, enum position position)
{
    if (strpbrk(path, "\n\r\t;") || ends_with(path, "\\") || ends_with(path, ")"))
        fatal("--dependency-file: a Makefile has no way to name '%s'", path);
    const char *special = position == AS_TARGET ? " #:*?[%" : " #:*?[|";
    size_t backslashes = 0;
    for (const char *next = path; *next; next++) {
        for (size_t i = 0; strchr(special, *next) && i <= backslashes; i++)
            print_text(text, "\\");
        backslashes = *next == '\\' ? backslashes + 1 : 0;
        if (*next == '$')
            print_text(text, "$$");
        else if (*next == '=' && position != AS_LATE_PREREQUISITE)
            print_text(text, "$(strip =)");
        else
            print_bytes(text, next, 1);
    }
    if (position == AS_TARGET)
        print_text(text, ends_with(path, "&") ? " :" : ":"); /* "&:" is an operator. */
}

static int compare_paths(const void *left_pointer, const void *right_pointer)
{
    const char *left = *(const char *const *)left_pointer;
    const char *right = *(const char *const *)right_pointer;
    int by_equals_sign = compare_numbers(strchr(left, '=') != NULL, strchr(right, '=') != NULL);
    return by_equals_sign ? by_equals_sign : strcmp(left, right);
}

static string_vector list_dependencies(string_vector read)
{
    if (read.count)
        qsort((void *)read.items, read.count, sizeof *read.items, compare_paths);
    string_vector paths = { 0 };
    FOR_EACH(path, &read) {
        bool is_repeat = paths.count && text_equals(paths.items[paths.count - 1], *path);
        if (!is_repeat && outlasts_link(*path))
            PUSH(&paths, *path);
    }
    return paths;
}

void print_make_rules(text_buffer *text, const char *output, string_vector read)
{
    string_vector paths = list_dependencies(read);
    print_escaped(text, output, AS_TARGET);
    FOR_EACH(path, &paths) {
        print_text(text, " \\\n  ");
        print_escaped(text, *path, path - paths.items < 2 ? AS_EARLY_PREREQUISITE : AS_LATE_PREREQUISITE);
    }
    print_text(text, "\n");
    FOR_EACH(path, &paths) {
        if (strchr(*path, '='))
            continue; /* No spelling of this rule suits both make and Ninja. */
        print_text(text, "\n");
        print_escaped(text, *path, AS_TARGET);
        print_text(text, "\n");
    }
}

void print_dependencies(struct printer *printer, const struct program *program)
{
    file_vector files = files_read();
    string_vector paths = { 0 };
    FOR_EACH(file, &files)
        PUSH(&paths, (*file)->path);
    print_make_rules(&printer->text, output_path(program->inputs), paths);
}
