#include "script/parse_include.h"

#include "base/text.h"
#include "base/text_file.h"

#include <errno.h>

struct open_include {
    struct file_identity identity;
    unsigned depth;
    const struct open_include *outer;
};

const char *expand_sysroot(const char *sysroot, const char *path)
{
    size_t prefix = path[0] == '=' ? 1 : starts_with(path, "$SYSROOT") ? strlen("$SYSROOT") : 0;
    return prefix ? join_texts(sysroot ? sysroot : "", path + prefix) : path;
}

static const struct mapped_file *find_along(const struct script *script, const string_vector *directories,
                                            const char *name)
{
    FOR_EACH(directory, directories) {
        const char *path = format_text("%s/%s", expand_sysroot(script->sysroot, *directory), name);
        const struct mapped_file *file = map_file(path);
        if (file)
            return file;
    }
    return NULL;
}

static const struct mapped_file *find_included_file(struct parser *parser, struct script_location location,
                                                    const char *name)
{
    const struct script *script = parser->script;
    const struct mapped_file *file = map_file(name);
    int cause = errno;
    if (!file && *name != '/' && parser->include_directories)
        file = find_along(script, parser->include_directories, name);
    if (!file && *name != '/')
        file = find_along(script, &script->search_directories, name);
    if (!file)
        fail_at(&parser->lexer, location, "cannot include %.200s: %s", name, strerror(cause));
    return file;
}

static void check_limits(struct parser *parser, struct script_location location,
                         const struct open_include *include)
{
    struct lexer *lexer = &parser->lexer;
    for (const struct open_include *outer = include->outer; outer; outer = outer->outer) {
        if (is_same_inode(&outer->identity, &include->identity))
            fail_at(lexer, location, "this script includes itself");
    }
    if (include->depth > MAX_INCLUDE_DEPTH)
        fail_at(lexer, location, "INCLUDE is nested more than %d levels deep", MAX_INCLUDE_DEPTH);
    if (++parser->include_count > MAX_INCLUDES)
        fail_at(lexer, location, "more than %d files are included", MAX_INCLUDES);
}

static bool parse_included_file(struct parser *parser, const struct mapped_file *file,
                                item_parser *parse_item, void *destination)
{
    const char *text = text_of_file(file);
    if (!text)
        return false;
    PUSH(&parser->script->included_files, file->path);
    struct lexer outer = parser->lexer;
    parser->lexer = start_lexer(file->path, text);
    while (!at_end(&parser->lexer))
        parse_item(parser, destination);
    bool parsed = !parser->lexer.failed;
    parser->lexer = outer;
    return parsed;
}

bool accept_include(struct parser *parser, item_parser *parse_item, void *destination)
{
    struct lexer *lexer = &parser->lexer;
    if (!accept_keyword(lexer, "INCLUDE"))
        return false;
    struct script_location location = here(lexer);
    const char *name = expect_name(lexer, NAME_FILE, "a file name");
    const struct mapped_file *file = lexer->failed ? NULL : find_included_file(parser, location, name);
    if (!file)
        return true;

    const struct open_include *outer = parser->innermost_include;
    struct open_include include = { file->identity, outer ? outer->depth + 1 : 1, outer };
    check_limits(parser, location, &include);
    parser->innermost_include = &include;
    if (!lexer->failed && !parse_included_file(parser, file, parse_item, destination))
        stop_lexer(lexer);
    parser->innermost_include = outer;
    return true;
}
