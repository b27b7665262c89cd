#include "options/added_options.h"

#include "base/diagnostics.h"
#include "base/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <unistd.h>

/* The outputs of the trial links with which build systems find out what works. */
static const char *const probe_outputs[] = {
    "/dev/null",         "conftest",                /* Autoconf and libtool */
    "conftest.*",        "libconftest.*", "cmTC_*", /* CMake */
    "*/meson-private/*", "*/_cgo_.o",               /* Go reads the imports of this program. */
};

static bool is_probe(const char *output)
{
    /* Autoconf's first trial names no output. It keeps this header only while it runs. */
    if (!output)
        return access("confdefs.h", F_OK) == 0;
    for (size_t i = 0; i < ARRAY_LENGTH(probe_outputs); i++) {
        if (fnmatch(probe_outputs[i], output, 0) == 0
            || fnmatch(probe_outputs[i], file_name_of(output), 0) == 0)
            return true;
    }
    return false;
}

static void append_quoted(char_vector *text, const char *word)
{
    if (text->count > 0)
        PUSH(text, ' ');
    PUSH(text, '"');
    for (; *word; word++) {
        if (*word == '"' || *word == '\\')
            PUSH(text, '\\');
        PUSH(text, *word);
    }
    PUSH(text, '"');
}

static string_vector inherited_words(void)
{
    string_vector words = { 0 };
    const char *text = getenv(ADDED_OPTIONS_VARIABLE);
    if (!text || !*text)
        return words;
    char **split = buildargv(text);
    for (char **word = split; *word; word++)
        PUSH(&words, copy_or_null(*word));
    freeargv(split);
    return words;
}

void export_added_options(const string_vector *words)
{
    char_vector text = { 0 };
    string_vector inherited = inherited_words();
    FOR_EACH(word, &inherited)
        append_quoted(&text, *word);
    FOR_EACH(word, words)
        append_quoted(&text, *word);
    PUSH(&text, '\0');
    if (setenv(ADDED_OPTIONS_VARIABLE, text.items, true) != 0)
        fatal("cannot set " ADDED_OPTIONS_VARIABLE ": %s", strerror(errno));
}

string_vector options_added_to(const struct options *options)
{
    string_vector words = inherited_words();
    if (words.count == 0)
        return words;
    /* With -r, options such as -s and --gc-sections would remove what the final link needs. In a probe,
     * --deferred would make every function seem to exist. */
    if (!has_input_files(options) || options->kind == OUTPUT_RELOCATABLE || is_probe(options->output))
        return (string_vector){ 0 };
    if (!is_executable(options))
        PUSH(&words, "--no-deferred");
    return words;
}
