/* Parses ld.so.conf. */
#include "read/loader_config.h"

#include "base/arena.h"
#include "base/string_map.h"
#include "base/substitutes.h"
#include "base/text.h"
#include "base/text_file.h"

#include <fnmatch.h>
#include <glob.h>

#define BLANKS " \t\r\f\v"

enum {
    MAX_INCLUDE_DEPTH = 32
};

struct config_reader {
    const char *sysroot;
    string_vector directories;
    struct string_map files_seen; /* Keyed by device and inode, so that a cycle of includes ends. */
    unsigned depth;
};

static void read_config_file(struct config_reader *reader, const char *path);

static const char *quote_for_glob(const char *text)
{
    char_vector quoted = { 0 };
    for (; *text; text++) {
        if (strchr("*?[\\", *text))
            PUSH(&quoted, '\\');
        PUSH(&quoted, *text);
    }
    PUSH(&quoted, '\0');
    return quoted.items;
}

static void include_files(struct config_reader *reader, const char *includer, const char *pattern)
{
    const char *base = pattern[0] == '/' ? reader->sysroot : join_texts(directory_of(includer), "/");
    pattern = join_texts(quote_for_glob(base), pattern);
    FOR_EACH(path, substituted_paths()) {
        if (fnmatch(pattern, *path, FNM_PATHNAME | FNM_PERIOD) == 0)
            read_config_file(reader, *path);
    }
    glob_t matches;
    if (inputs_are_substituted() || glob(pattern, 0, NULL, &matches) != 0)
        return;
    for (size_t i = 0; i < matches.gl_pathc; i++)
        read_config_file(reader, copy_or_null(matches.gl_pathv[i]));
    globfree(&matches);
}

/* A line is "include PATTERN...", or a directory, which an obsolete "=TYPE" may follow. */
static void read_line(struct config_reader *reader, const char *path, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    const char *word = strtok_r(line, BLANKS, &rest);
    if (word && text_equals(word, "include")) {
        while ((word = strtok_r(NULL, BLANKS, &rest)))
            include_files(reader, path, word);
    } else if (word && word[0] == '/') {
        PUSH(&reader->directories, format_text("%s%.*s", reader->sysroot, (int)strcspn(word, "="), word));
    }
}

static void read_config_file(struct config_reader *reader, const char *path)
{
    const struct mapped_file *file = reader->depth < MAX_INCLUDE_DEPTH ? map_file(path) : NULL;
    if (!file || !is_text(file))
        return;
    void **seen = string_map_slot(&reader->files_seen, &file->identity.key, sizeof file->identity.key);
    if (*seen)
        return;
    *seen = reader;
    reader->depth++;
    char *rest = copy_or_null(text_of_file(file));
    for (char *line; (line = strsep(&rest, "\n"));)
        read_line(reader, path, line);
    reader->depth--;
}

string_vector read_loader_config(const char *sysroot)
{
    struct config_reader reader = { .sysroot = sysroot };
    read_config_file(&reader, join_texts(sysroot, "/etc/ld.so.conf"));
    return reader.directories;
}
