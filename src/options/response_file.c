#include "options/response_file.h"

#include "base/diagnostics.h"
#include "base/text.h"
#include "base/text_file.h"

#include <libiberty/libiberty.h>
#include <unistd.h>

enum {
    MAX_NESTING = 32,
    MAX_RESPONSE_FILES = 10000,
};

struct expansion {
    const char *directory;
    string_vector *words;
    unsigned depth;
    unsigned files_read;
};

static string_vector paths_read;

static bool expand_word(struct expansion *expansion, const char *word)
{
    const char *path = word[0] == '@' ? word + 1 : NULL;
    if (path && path[0] && path[0] != '/' && expansion->directory)
        path = format_text("%s/%s", expansion->directory, path);
    /* As in the GNU tools, @NAME is an ordinary word (say, a run path) unless the file exists. */
    if (!path || access(path, F_OK) != 0) {
        if (path)
            note_absent_path(path);
        PUSH(expansion->words, word);
        return true;
    }
    if (expansion->depth == MAX_NESTING || expansion->files_read++ == MAX_RESPONSE_FILES) {
        report_error("%s: response files include themselves, nest over %d deep or number over %d", path,
                     MAX_NESTING, MAX_RESPONSE_FILES);
        return false;
    }
    const char *text = read_text_file(path, "response file");
    if (!text)
        return false;
    PUSH(&paths_read, path);
    if (!text[strspn(text, " \t\r\n\f\v")])
        return true;
    expansion->depth++;
    for (char **inner = buildargv(text); *inner; inner++) {
        if (!expand_word(expansion, *inner))
            return false;
    }
    expansion->depth--;
    return true;
}

bool expand_response_files(string_vector *words, int argument_count, char **arguments)
{
    return expand_response_files_in(NULL, words, argument_count, arguments);
}

bool expand_response_files_in(const char *directory, string_vector *words, int argument_count,
                              char **arguments)
{
    struct expansion expansion = { .directory = directory, .words = words };
    for (int i = 0; i < argument_count; i++) {
        if (!expand_word(&expansion, arguments[i]))
            return false;
    }
    return true;
}

const string_vector *response_files_read(void)
{
    return &paths_read;
}
