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
    string_vector *words;
    unsigned depth;
    unsigned files_read;
};

static string_vector paths_read;

static bool expand_word(struct expansion *expansion, const char *word)
{
    /* As in the GNU tools, @NAME is an ordinary word (say, a run path) unless the file exists. */
    if (word[0] != '@' || access(word + 1, F_OK) != 0) {
        if (word[0] == '@')
            note_absent_path(word + 1);
        PUSH(expansion->words, word);
        return true;
    }
    if (expansion->depth == MAX_NESTING || expansion->files_read++ == MAX_RESPONSE_FILES) {
        report_error("%s: response files include themselves, nest over %d deep or number over %d", word + 1,
                     MAX_NESTING, MAX_RESPONSE_FILES);
        return false;
    }
    const char *text = read_text_file(word + 1, "response file");
    if (!text)
        return false;
    PUSH(&paths_read, word + 1);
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
    struct expansion expansion = { .words = words };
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
